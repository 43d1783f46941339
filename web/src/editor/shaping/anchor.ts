import type { Marker } from "../../core/document/records.generated";
import { itemAt } from "../../core/math/list";
import { roundOff } from "../../core/math/rounding";
import type { BakedTrack } from "../../core/ride/track";
import type { Anchored } from "../../core/ride/zones-and-markers";
import type { Curve } from "../../core/spline/curve";
import { pointNear } from "./offset";

/** A distance as the nearest point and an offset from it, so that only edits close by can move it. */
export function anchorAt({ curve, record }: BakedTrack, distance: number): Pick<Marker, "point" | "offset"> {
  const along = curve.normalize(distance);
  const index = pointNear(curve, along);
  return { point: itemAt(record.points, index).id, offset: roundOff(curve.gapAlong(curve.knotDistance(index), along)) };
}

/** How far some zones and markers can go together each way, before one of them meets an end of the rail. */
export function roomToShift(curve: Curve, group: readonly Anchored[]): { back: number; ahead: number } {
  if (curve.closed) {
    return { back: Number.POSITIVE_INFINITY, ahead: Number.POSITIVE_INFINITY };
  }
  const { from, to } = spanOf(group);
  return { back: from, ahead: Math.max(curve.length - to, 0) };
}

/** From the start of the first to the end of the last. */
export function spanOf(group: readonly Anchored[]): { from: number; to: number } {
  return {
    from: Math.min(...group.map(({ from }) => from)),
    to: Math.max(...group.map(({ from, length }) => from + length)),
  };
}
