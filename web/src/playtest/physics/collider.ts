import type { Vec3 } from "../../core/document/records.generated";
import { cross, dot, length, normalize, scale, zero } from "../../core/math/vec";
import type { Probe, Shape } from "./shapes";
import { advanced, alongPlane, raised } from "./vectors";

/** An upright capsule, whose position is its lowest point. It is a sphere if its height is twice its radius. */
export interface Capsule {
  readonly radius: number;
  readonly height: number;
}

export interface Contact<Thing> extends Probe {
  readonly thing: Thing;
  /** The spot on the thing that is nearest to the capsule. */
  readonly point: Vec3;
  /** Where the capsule is. */
  readonly position: Vec3;
}

export interface Sweep<Thing> {
  readonly position: Vec3;
  /** How much of the way it came, from 0 to 1. */
  readonly share: number;
  readonly contact?: Contact<Thing>;
}

export interface Slide<Thing> {
  readonly position: Vec3;
  readonly contacts: readonly Contact<Thing>[];
  /** The planes that it slid along. */
  readonly normals: readonly Vec3[];
}

/** The gap, in centimetres, that a capsule keeps from what it touches, so that rounding never puts it inside. */
export const skin = 0.1;
const tolerance = 1e-4;
/** A move that closes on a surface by less than this share of its length runs along it. */
const parallelTolerance = 1e-6;

const halvings = 14;
const sweepRounds = 16;
const slideRounds = 4;

/** Moves a capsule among convex things. */
export class Collider<Thing extends { readonly shape: Shape }> {
  constructor(
    readonly capsule: Capsule,
    readonly things: readonly Thing[],
  ) {}

  /** Gives a collider with only the things that are within a distance of the capsule. */
  within(position: Vec3, reach: number): Collider<Thing> {
    const near = this.things.filter((thing) => this.contactWith(thing, position).gap <= reach);
    return new Collider(this.capsule, near);
  }

  /** The gap to a convex thing is convex along the capsule's axis, so its lowest is where its slope changes sign. */
  contactWith(thing: Thing, position: Vec3): Contact<Thing> {
    const { radius, height } = this.capsule;
    let [low, high] = [radius, height - radius];
    let along = low;
    let probe = thing.shape(raised(position, along));

    if (high > low && probe.normal[2] < 0) {
      along = high;
      probe = thing.shape(raised(position, along));
      const isBetweenEnds = probe.normal[2] > 0;
      for (let i = 0; isBetweenEnds && i < halvings && probe.normal[2] !== 0; i++) {
        along = (low + high) / 2;
        probe = thing.shape(raised(position, along));
        [low, high] = probe.normal[2] < 0 ? [along, high] : [low, along];
      }
    }
    const point = advanced(raised(position, along), probe.normal, -probe.gap);
    return { thing, point, position, gap: probe.gap - radius, normal: probe.normal };
  }

  /** Goes straight until it touches something. */
  sweep(from: Vec3, move: Vec3): Sweep<Thing> {
    let first: Sweep<Thing> = { position: advanced(from, move, 1), share: 1 };
    for (const thing of this.things) {
      first = this.sweepAgainst(thing, from, move, first.share) ?? first;
    }
    return first;
  }

  /** Goes as far as it can, and on along whatever it meets. `planeOf` may tilt the plane that it slides on. */
  slide(from: Vec3, move: Vec3, planeOf = (contact: Contact<Thing>) => contact.normal): Slide<Thing> {
    const contacts: Contact<Thing>[] = [];
    const normals: Vec3[] = [];
    let [position, left] = [from, move];

    for (let round = 0; round < slideRounds && length(left) > tolerance; round++) {
      const swept = this.sweep(position, left);
      position = swept.position;
      if (!swept.contact) {
        break;
      }
      contacts.push(swept.contact);
      normals.push(planeOf(swept.contact));
      left = clipped(scale(left, 1 - swept.share), normals);
    }
    return { position, contacts, normals };
  }

  /** The nearest position that is outside everything, for when something has moved into the capsule. */
  depenetrate(from: Vec3): Vec3 {
    let position = from;
    for (let round = 0, isFree = false; round < slideRounds && !isFree; round++) {
      isFree = true;
      for (const thing of this.things) {
        const { gap, normal } = this.contactWith(thing, position);
        if (gap < 0) {
          position = advanced(position, normal, skin - gap);
          isFree = false;
        }
      }
    }
    return position;
  }

  /** The gap is convex along the way too, so Newton's method closes in from outside and cannot tunnel. */
  private sweepAgainst(thing: Thing, from: Vec3, move: Vec3, limit: number): Sweep<Thing> | undefined {
    const slowest = parallelTolerance * length(move);
    for (let round = 0, share = 0; share < limit; round++) {
      const position = advanced(from, move, share);
      const contact = this.contactWith(thing, position);
      const closing = -dot(contact.normal, move);
      if (closing <= slowest) {
        return undefined;
      }
      if (contact.gap < skin + tolerance || round === sweepRounds) {
        return { position, share, contact };
      }
      share += (contact.gap - skin) / closing;
    }
    return undefined;
  }
}

/** What is left of a move or a velocity that may go into none of some planes: along one, along a crease, or nothing. */
export function clipped(vector: Vec3, normals: readonly Vec3[]): Vec3 {
  const slack = parallelTolerance * length(vector);
  const isClear = (candidate: Vec3) => normals.every((normal) => dot(candidate, normal) >= -slack);

  const alongOne = normals.filter((normal) => dot(vector, normal) < 0).map((normal) => alongPlane(vector, normal));
  const creases = normals.flatMap((a, i) => normals.slice(i + 1).map((b) => normalize(cross(a, b))));
  const alongTwo = creases.map((crease) => scale(crease, dot(vector, crease)));
  return [vector, ...alongOne, ...alongTwo].find(isClear) ?? zero;
}
