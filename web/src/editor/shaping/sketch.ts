// A sketch says what shape a rail is to have, whatever its smoothing would make of
// the points. Operations cut and splice sketches, and `fit` turns one into records.

import { newId } from "../../core/document/key";
import type { Point, Vec3 } from "../../core/document/records.generated";
import { itemAt } from "../../core/math/list";
import { roundOff, roundOffVector } from "../../core/math/rounding";
import { distance, normalize, scale } from "../../core/math/vec";
import type { BakedTrack } from "../../core/ride/track";
import { hasSegment } from "../../core/spline/shape";
import { sameSpot } from "./constants.generated";

/** How near two unit vectors must be to count as one direction. */
const sameDirection = 1e-5;

/** A point, and the tangents that the rail is to have there. One that is left out may be anything. */
export interface SketchPoint {
  /** Its type is kept only if that gives the wanted tangents. */
  readonly point: Point;
  readonly arrive?: Vec3;
  readonly leave?: Vec3;
}

export type Sketch = readonly SketchPoint[];

/** The rail as it is. */
export function sketchOf({ record, curve }: BakedTrack): SketchPoint[] {
  return record.points.map((point, i) => {
    const { arrive, leave } = curve.tangents(i);
    return {
      point,
      arrive: hasSegment(record, i - 1) ? arrive : undefined,
      leave: hasSegment(record, i) ? leave : undefined,
    };
  });
}

/** A point that `fit` has yet to give an order. */
export function newPoint(position: Vec3, type: Point["type"], roll: number): Point {
  return { id: newId(), order: 0, position: roundOffVector(position), type, roll: roundOff(roll) };
}

export function withType(sketchPoint: SketchPoint, type: Point["type"]): SketchPoint {
  return { ...sketchPoint, point: { ...sketchPoint.point, type } };
}

/** The same rail, run the other way. A loop keeps its first point. */
export function reversed(sketch: Sketch, closed: boolean): SketchPoint[] {
  const turned = sketch.map(({ point, arrive, leave }, i): SketchPoint => {
    // A straight is marked on the point that it leaves, which is now the one at its other end.
    const startsStraight = sketch.at(i - 1)?.point.type === "linear";
    const becomesOpenEnd = i === 0 && !closed;
    const staysCustom = point.type === "custom" && (becomesOpenEnd || !startsStraight);
    const automaticType = startsStraight ? "linear" : "curve";
    return {
      point: {
        ...point,
        type: staysCustom ? "custom" : automaticType,
        arrive: negated(point.leave),
        leave: negated(point.arrive),
        roll: 0 - point.roll,
      },
      arrive: negated(leave),
      leave: negated(arrive),
    };
  });
  return closed ? [itemAt(turned, 0), ...turned.slice(1).reverse()] : turned.reverse();
}

/** Merges two sketch points that coincide. The result has the record of the one that is kept. */
export function merged(arriving: SketchPoint, leaving: SketchPoint, kept: "arriving" | "leaving"): SketchPoint {
  const { point } = kept === "arriving" ? arriving : leaving;
  const automaticType = leaving.point.type === "linear" ? "linear" : "curve";
  return {
    point: { ...point, type: point.type === "custom" ? "custom" : automaticType },
    arrive: arriving.arrive,
    leave: leaving.leave,
  };
}

/** Two sketches as one, where the first ends just as the second starts. */
export function spliced(first: Sketch, second: Sketch, kept: "arriving" | "leaving"): SketchPoint[] {
  const joint = merged(itemAt(first, first.length - 1), itemAt(second, 0), kept);
  return [...first.slice(0, -1), joint, ...second.slice(1)];
}

export function coincide(a: SketchPoint, b: SketchPoint): boolean {
  return distance(a.point.position, b.point.position) <= sameSpot;
}

export function pointSameWay(a: Vec3, b: Vec3): boolean {
  return distance(normalize(a), normalize(b)) <= sameDirection;
}

function negated(tangent: Vec3 | undefined): Vec3 | undefined {
  return tangent && scale(tangent, -1);
}
