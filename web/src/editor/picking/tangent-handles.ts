import type { PointKey } from "../../core/document/key";
import type { Vec3 } from "../../core/document/records.generated";
import { add, scale } from "../../core/math/vec";
import { hasSegment, knotAt } from "../../core/spline/shape";
import { type Side, tangentsOf } from "../edits/tangents";
import type { Editor } from "../state/editor";
import { pixelsBetween } from "../view/camera";

/** A Bézier handle: a third of a tangent, ahead of its point or behind it. */
export interface TangentHandle {
  readonly part: "tangent";
  readonly key: PointKey;
  readonly side: Side;
  readonly point: Vec3;
  readonly position: Vec3;
}

export const handleShares = { arrive: -1 / 3, leave: 1 / 3 };
const maxPointsWithHandles = 8;
/** A handle that is seen closer to its point than this, in pixels, would only be in the way. */
const minHandleLength = 14;

/** The handles of the selected points, on each side where the tangent affects the rail. */
export function tangentHandles({ selection, line, camera }: Editor): TangentHandle[] {
  const keys = selection.points;
  return (keys.length <= maxPointsWithHandles ? keys : []).flatMap((key) => {
    const track = line.track(key.track);
    const index = track?.pointIndex(key.id);
    const tangents = tangentsOf(line, key);
    if (!track || index === undefined || !tangents) {
      return [];
    }

    const { record } = track;
    const isCurved = (segment: number) => hasSegment(record, segment) && knotAt(record, segment).type !== "linear";
    const point = knotAt(record, index).position;
    return (["arrive", "leave"] as const)
      .filter((side) => isCurved(side === "arrive" ? index - 1 : index))
      .map((side): TangentHandle => {
        return { part: "tangent", key, side, point, position: add(point, scale(tangents[side], handleShares[side])) };
      })
      .filter(({ position }) => pixelsBetween(camera.project(position), camera.project(point)) >= minHandleLength);
  });
}
