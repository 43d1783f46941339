// What the browser bakes for one step of a drag, for cmd/bench/move.go.

import type { Vec3 } from "../src/document/records.generated";
import { bakeLine } from "../src/ride/line";
import { itemAt } from "../src/ride/list";
import { withPointMoved } from "../src/ride/testing";
import { add } from "../src/ride/vec";
import { fastestOf } from "./fastest";
import { answer, layoutThrough } from "./harness";

answer((points: readonly Vec3[]) => {
  const layout = layoutThrough(points);
  const line = bakeLine(layout);
  const middle = points.length >> 1;
  const moved = withPointMoved(layout, middle, add(itemAt(points, middle), [300, 300, 300]));
  return { bake: fastestOf(1, () => bakeLine(layout)), move: fastestOf(20, () => bakeLine(moved, line)) };
});
