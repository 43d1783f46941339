import type { Layout, Vec3 } from "../src/document/records.generated";
import { bakeCurve } from "../src/ride/bake";
import { bakeLine } from "../src/ride/line";
import { itemAt } from "../src/ride/list";
import { layoutOf, withPointMoved } from "../src/ride/testing";
import { add, type MutableVec3 } from "../src/ride/vec";
import { fastest, fastestOf } from "./fastest";
import { type Workload, worstError } from "./workload";

export function measureOurs(work: Workload) {
  return { ...measureLine(work), ...measureEdits(work) };
}

function measureLine(work: Workload) {
  const shape = itemAt(layoutThrough(work.line).tracks, 0);
  const curve = bakeCurve(shape);
  const out: MutableVec3 = [0, 0, 0];
  return {
    error: worstError(work, (distance) => curve.positionAt(distance)),
    lookup: fastest(work.distances.length, () => {
      for (const distance of work.distances) {
        curve.positionAt(distance, out);
      }
    }),
    nearest: fastest(work.targets.length, () => {
      for (const target of work.targets) {
        curve.nearest(target);
      }
    }),
    bake: fastestOf(10, () => bakeCurve(shape)),
  };
}

function measureEdits(work: Workload) {
  const long = layoutThrough(work.long);
  const longShape = itemAt(long.tracks, 0);
  const movedShape = itemAt(withMiddleMoved(long).tracks, 0);
  const longCurve = bakeCurve(longShape);

  const line = bakeLine(layoutThrough(work.long.slice(0, work.dragPoints), work.dragStations));
  const dragged = withMiddleMoved(line.layout);
  return {
    longBake: fastestOf(1, () => bakeCurve(longShape)),
    rebake: fastestOf(20, () => bakeCurve(movedShape, longCurve)),
    drag: fastestOf(20, () => bakeLine(dragged, line)),
  };
}

function layoutThrough(points: readonly Vec3[], stations: readonly Vec3[] = []): Layout {
  return layoutOf({
    tracks: [{ id: "t", points: points.map((position) => ({ position })) }],
    stations: stations.map((position) => ({ track: "t", position })),
  });
}

function withMiddleMoved(layout: Layout): Layout {
  const { points } = itemAt(layout.tracks, 0);
  const middle = points.length >> 1;
  return withPointMoved(layout, middle, add(itemAt(points, middle).position, [0, 100, 0]));
}
