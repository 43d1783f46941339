import { roundOff } from "../../core/math/rounding";
import type { Curve } from "../../core/spline/curve";
import { minShift, sameDistance } from "./constants.generated";

export function areAboutSameDistance(curve: Curve, a: number, b: number): boolean {
  return Math.abs(curve.gapAlong(a, b)) <= minShift;
}

export function areSameDistance(curve: Curve, a: number, b: number): boolean {
  return Math.abs(curve.gapAlong(a, b)) <= sameDistance;
}

/** The offset that leads from an anchor to a distance. If the one that the designer typed still does, it stays. */
export function offsetTo(curve: Curve, anchor: number, distance: number, typed: number): number {
  const stillLeadsThere = areSameDistance(curve, curve.normalize(anchor + typed), distance);
  return stillLeadsThere ? typed : roundOff(curve.gapAlong(anchor, distance));
}

/** The index of the point that is nearest, along the rail, to a distance. The curve must have one. */
export function pointNear(curve: Curve, distance: number): number {
  const { segment } = curve.placeAt(distance);
  const middle = (curve.knotDistance(segment) + curve.knotDistance(segment + 1)) / 2;
  const nearer = curve.normalize(distance) <= middle ? segment : segment + 1;
  return nearer % curve.shape.points.length;
}
