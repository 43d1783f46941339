import type { Point, Track, Vec3 } from "../document/records.generated";
import { itemAt } from "../math/list";
import { add, length, scale, sub, zero } from "../math/vec";

/** A position that the curve passes through. A track's point is one. */
export type Knot = Pick<Point, "position" | "type" | "arrive" | "leave">;

/** All that decides a curve. A track's record is one. */
export interface Shape extends Pick<Track, "closed" | "smoothing"> {
  readonly points: readonly Knot[];
}

/** The two tangents at one knot. */
export interface Tangents {
  readonly arrive: Vec3;
  readonly leave: Vec3;
}

export const noTangents: Tangents = { arrive: zero, leave: zero };

export function segmentCount({ points, closed }: Shape): number {
  if (points.length < 2) {
    return 0;
  }
  return closed ? points.length : points.length - 1;
}

/** Maps an index that is less than a lap out of range round the loop. */
export function wrap({ points }: Shape, index: number): number {
  return (index + points.length) % points.length;
}

export function knotAt(shape: Shape, index: number): Knot {
  return itemAt(shape.points, wrap(shape, index));
}

/** Whether a segment leaves a knot, whose index may be −1. */
export function hasSegment({ points, closed }: Shape, knot: number): boolean {
  return closed ? points.length >= 2 : knot >= 0 && knot < points.length - 1;
}

export function chord(shape: Shape, segment: number): Vec3 {
  return sub(knotAt(shape, segment + 1).position, knotAt(shape, segment).position);
}

function isStraight(shape: Shape, segment: number): boolean {
  return hasSegment(shape, segment) && knotAt(shape, segment).type === "linear";
}

export function customTangents({ arrive, leave }: Knot): Tangents {
  return { arrive: arrive ?? leave ?? zero, leave: leave ?? arrive ?? zero };
}

/** The tangents of a knot that the smoothing does not affect, or undefined for a free knot. */
export function fixedTangents(shape: Shape, i: number): Tangents | undefined {
  const own = ownTangents(shape, i);
  if (!isStraight(shape, i - 1)) {
    return own;
  }
  const straight = chord(shape, i - 1);
  return { arrive: straight, leave: own?.leave ?? shortenedToSegment(shape, straight, i) };
}

/** The tangents that a knot's own type gives it. */
function ownTangents(shape: Shape, i: number): Tangents | undefined {
  const knot = knotAt(shape, i);
  if (knot.type === "custom") {
    return customTangents(knot);
  }
  if (isStraight(shape, i)) {
    const straight = chord(shape, i);
    return { arrive: shortenedToSegment(shape, straight, i - 1), leave: straight };
  }
  // A lone knot has no chord to take a tangent from.
  return shape.points.length === 1 ? noTangents : undefined;
}

/** Keeps a straight's tangent from making a short curve beside it double back. */
function shortenedToSegment(shape: Shape, tangent: Vec3, segment: number): Vec3 {
  if (!hasSegment(shape, segment)) {
    return tangent;
  }
  const limit = length(chord(shape, segment));
  const size = length(tangent);
  return size <= limit ? tangent : scale(tangent, limit / size);
}

/** A knot's tangents under the two smoothings in which they depend on its neighbours alone. */
export function localTangents(shape: Shape, i: number): Tangents {
  const fixed = fixedTangents(shape, i);
  if (fixed) {
    return fixed;
  }

  if (!hasSegment(shape, i - 1)) {
    return smooth(chord(shape, i));
  }
  if (!hasSegment(shape, i)) {
    return smooth(chord(shape, i - 1));
  }

  const before = chord(shape, i - 1);
  const after = chord(shape, i);
  return shape.smoothing === "centripetal" ? centripetal(before, after) : smooth(scale(add(before, after), 0.5));
}

export function smooth(tangent: Vec3): Tangents {
  return { arrive: tangent, leave: tangent };
}

function centripetal(before: Vec3, after: Vec3): Tangents {
  const a = Math.sqrt(length(before));
  const b = Math.sqrt(length(after));
  if (a === 0 || b === 0) {
    return noTangents;
  }
  const direction = add(scale(before, b / (a * (a + b))), scale(after, a / (b * (a + b))));
  return { arrive: scale(direction, a), leave: scale(direction, b) };
}
