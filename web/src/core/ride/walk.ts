import { itemAt } from "../math/list";
import { minLeg, sameSpot } from "./constants.generated";
import type { Span, Stand } from "./journey.generated";
import type { Network } from "./network";
import { type Path, railTo, type Spot } from "./path";
import { type Step, type StepFilter, shortestWay } from "./search";
import { type BakedTrain, type Direction, opposite } from "./train";

/** A way through a network that grows in one direction. An offset on it is measured from where it began. */
export class Walk {
  length = 0;
  /** If set, a search may use only the rail that it allows. */
  filter: StepFilter | undefined;
  readonly steps: Step[] = [];

  constructor(
    readonly network: Network,
    public end: Spot,
    readonly direction: Direction,
  ) {}

  /** One that has gone from a train's tail to its head. */
  static over(train: BakedTrain, { head, direction, path }: Stand): Walk {
    const rail = train.rail(path);
    const stretches = rail.stretches(head - direction * train.length, head);
    const walk = new Walk(train.network, rail.locate(head, direction), direction);
    for (const { track, from, to } of direction === 1 ? stretches : stretches.reverse()) {
      walk.add({ track, distance: direction === 1 ? from : to }, to - from);
    }
    return walk;
  }

  /** Takes the shortest way to a spot, and says whether there is one. */
  goTo(spot: Spot): boolean {
    const steps = shortestWay(this.network, this.direction, this.end, spot, this.filter);
    for (const { from, length } of steps ?? []) {
      this.add(from, length);
    }
    return steps !== undefined;
  }

  /** The first offset, from a least one on, at which the walk meets a spot. It goes there if it has not yet. */
  reach(spot: Spot, least: number): number | undefined {
    const offset = this.find(spot, least);
    if (offset !== undefined || !this.goTo(spot)) {
      return offset;
    }
    if (this.length >= least - sameSpot) {
      return this.length;
    }
    // It is too near, so the way to it is the one that comes round again.
    this.extendTo(least);
    return this.length >= least - sameSpot && this.goTo(spot) ? this.length : undefined;
  }

  /** Makes it at least so long, unless the rail ends first. It heads for a spot that it can reach, or else keeps to its track. */
  extendTo(length: number, toward?: Spot): void {
    if (toward && this.meetsLinkWithin(length - this.length)) {
      this.goTo(toward);
    }
    // A ring of tiny tracks must not be walked round for ever.
    for (let i = 0; i <= this.network.tracks.length && length - this.length > sameSpot; i++) {
      const from = this.straightOn();
      if (from) {
        this.add(from, Math.min(length - this.length, roomBeyond(from, this.direction)));
      }
    }
  }

  /** The walk's beginning as a train's path, and the distance on that of the walk's offset 0. */
  pathUpTo(end: number, train: BakedTrain): { path: Path | undefined; origin: number } {
    const spans: Span[] = [];
    let covered = 0;
    for (const step of this.steps) {
      const { track, distance } = step.from;
      const length = Math.min(step.length, end - covered);
      if (length <= sameSpot) {
        break;
      }
      const from = track.curve.normalize(this.direction === 1 ? distance : distance - length);
      spans.push({ track: track.id, from, to: from + length });
      covered += length;
    }
    if (spans.length === 0) {
      spans.push({ track: this.end.track.id, from: this.end.distance, to: this.end.distance });
    }

    const first = itemAt(this.direction === 1 ? spans : spans.reverse(), 0);
    const isOwnTrack = spans.length === 1 && first.track === train.track.id;
    return { path: isOwnTrack ? undefined : spans, origin: (this.direction === 1 ? 0 : covered) + first.from };
  }

  add(from: Spot, length: number): void {
    const { track, distance } = from;
    const last = this.steps.at(-1);
    if (last && track === this.end.track && Math.abs(track.curve.gapAlong(this.end.distance, distance)) <= minLeg) {
      last.length += length;
    } else {
      this.steps.push({ from, length });
    }
    this.end = { track, distance: track.curve.normalize(distance + this.direction * length) };
    this.length += length;
  }

  private find({ track, distance }: Spot, least: number): number | undefined {
    let offset = 0;
    for (const { from, length } of this.steps) {
      const skipped = Math.max(least - offset, 0);
      const start = { track, distance: from.distance + this.direction * skipped };
      const further = from.track === track ? railTo(start, distance, this.direction) : undefined;
      if (further !== undefined && skipped + further <= length + sameSpot) {
        return offset + skipped + further;
      }
      offset += length;
    }
    return undefined;
  }

  private meetsLinkWithin(length: number): boolean {
    const next = this.network.linkAfter(this.end, this.direction);
    return next !== undefined && (railTo(this.end, next.distance, this.direction) ?? 0) + sameSpot < length;
  }

  /** Where the walk goes on. At a track's end, that is the first track that goes on from the junction. */
  private straightOn(): Spot | undefined {
    const hasRoom = (spot: Spot) => roomBeyond(spot, this.direction) > sameSpot;
    return hasRoom(this.end) ? this.end : this.network.linkAfter(this.end, this.direction)?.node.find(hasRoom);
  }
}

function roomBeyond({ track: { curve }, distance }: Spot, direction: Direction): number {
  if (curve.closed && curve.length > 0) {
    return Number.POSITIVE_INFINITY;
  }
  return direction === 1 ? curve.length - distance : distance;
}

/**
 * A walk over the same rail the other way, from an offset back to the beginning.
 * Only the editor needs it, and as a method it could not be left out of the player's package.
 */
export function turned({ network, end, direction, steps, length }: Walk, from: number): Walk {
  const back = new Walk(network, end, opposite(direction));
  let offset = length;
  for (const step of steps.toReversed()) {
    offset -= step.length;
    const part = Math.min(step.length, from - offset);
    if (part > sameSpot) {
      back.add({ track: step.from.track, distance: step.from.distance + direction * part }, part);
    }
  }
  return back;
}
