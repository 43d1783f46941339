import type { Vec3 } from "../../core/document/records.generated";
import { roundOffVector } from "../../core/math/rounding";
import { add, scale } from "../../core/math/vec";
import { newPoint, type SketchPoint } from "./sketch";

/**
 * The most, in radians, that one cubic turns. Its radius is then true to 0.0001 % and its
 * curvature to 0.03 %, where a quarter turn would ripple by 2 % and show on a force graph.
 */
const maxStepAngle = Math.PI / 6;

/** Part of a circle, or of a helix if it climbs. */
export interface Arc {
  readonly start: Vec3;
  /** Unit vectors at the start: along the circle, and towards its centre. */
  readonly forward: Vec3;
  readonly inward: Vec3;
  readonly radius: number;
  /** In radians, and positive. */
  readonly sweep: number;
  /** How far it climbs along Z in all, besides any tilt of the circle. */
  readonly rise: number;
}

/** How many segments a sweep needs. One that is a whole number of steps but for rounding gets no extra. */
export function stepsFor(sweep: number): number {
  return Math.max(Math.ceil(sweep / maxStepAngle - 1e-9), 1);
}

/** Points at even steps along an arc, both ends included. */
export function sketchArc(arc: Arc, steps: number, roll: number): SketchPoint[] {
  const { start, forward, inward, radius, sweep, rise } = arc;
  // This length puts the middle of each cubic on the circle.
  const tangentLength = 4 * radius * Math.tan(sweep / steps / 4);
  const grade = rise / (radius * sweep);
  const inFrame = (ahead: number, across: number, up: number): Vec3 => {
    return add(add(scale(forward, ahead), scale(inward, across)), [0, 0, up]);
  };

  return Array.from({ length: steps + 1 }, (_, step) => {
    const share = step / steps;
    const sine = Math.sin(sweep * share);
    const cosine = Math.cos(sweep * share);
    const position = add(start, inFrame(radius * sine, radius * (1 - cosine), rise * share));
    const tangent = scale(inFrame(cosine, sine, grade), tangentLength);
    const point = { ...newPoint(position, "custom", roll), leave: roundOffVector(tangent) };
    return { point, arrive: tangent, leave: tangent };
  });
}
