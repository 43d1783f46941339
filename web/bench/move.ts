// What the browser bakes for one step of a drag, for cmd/bench/move.go.

import type { Vec3 } from "../src/core/document/records.generated";
import { itemAt } from "../src/core/math/list";
import { add } from "../src/core/math/vec";
import { bakeLine } from "../src/core/ride/line";
import { withPointMoved } from "../src/core/testing/layouts";
import { fastestOf } from "./fastest";
import { answer, layoutThrough } from "./harness";

answer((points: readonly Vec3[]) => {
  const layout = layoutThrough(points);
  const line = bakeLine(layout);
  const middle = points.length >> 1;
  const moved = withPointMoved(layout, middle, add(itemAt(points, middle), [300, 300, 300]));
  return { bake: fastestOf(1, () => bakeLine(layout)), move: fastestOf(20, () => bakeLine(moved, line)) };
});
