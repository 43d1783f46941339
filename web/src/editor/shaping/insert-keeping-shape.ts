import { pointKey } from "../../core/document/key";
import { itemAt } from "../../core/math/list";
import { scale } from "../../core/math/vec";
import type { BakedTrack } from "../../core/ride/track";
import { wrap } from "../../core/spline/shape";
import { sameSpot } from "./constants.generated";
import { trackOps } from "./diff-records";
import { fitSketch } from "./fit-sketch";
import { withinLimits } from "./layout-limits";
import type { PlanResult } from "./plan";
import { newPoint, sketchOf } from "./sketch";

/**
 * Adds a point at a distance and leaves the rail as it is. Each part of a cubic is a cubic,
 * whose tangents are those of the whole times its share of the parameter.
 */
export function insertKeepingShape(track: BakedTrack, distance: number): PlanResult {
  const { record, curve } = track;
  if (curve.length === 0 || !Number.isFinite(distance)) {
    return { problem: "There is no rail there to put a point on" };
  }

  const { segment: index, t } = curve.placeAt(distance);
  const segment = itemAt(curve.segments, index);
  const along = segment.distanceAt(t);
  if (Math.min(along, segment.length - along) < sameSpot) {
    return { problem: "There is a point there already" };
  }

  const sketch = sketchOf(track);
  const nextIndex = wrap(record, index + 1);
  const before = itemAt(sketch, index);
  const after = itemAt(sketch, nextIndex);

  // The rail is drawn with its roll eased from one point to the next.
  const roll = before.point.roll + (after.point.roll - before.point.roll) * t * t * (3 - 2 * t);
  const point = newPoint(segment.positionAt(t), before.point.type === "linear" ? "linear" : "curve", roll);
  const velocity = segment.velocityAt(t);

  sketch[index] = { ...before, leave: scale(segment.leave, t) };
  sketch[nextIndex] = { ...after, arrive: scale(segment.arrive, 1 - t) };
  sketch.splice(index + 1, 0, { point, arrive: scale(velocity, t), leave: scale(velocity, 1 - t) });

  const ops = trackOps(record, fitSketch(record, sketch));
  return withinLimits(track, { ops, select: [pointKey(track.id, point.id)], message: "Inserted a point" });
}
