import { CurveInterpolator } from "curve-interpolator";
import type { Vec3 } from "../src/document/records.generated";
import { fastest, fastestOf } from "./fastest";
import { type Workload, worstError } from "./workload";

export function measurePeer(work: Workload) {
  const points = work.line.map((position) => [...position]);
  const targets = work.targets.map((position) => [...position]);
  const curve = bake(points);
  const { length } = curve;

  function positionAt(distance: number): Vec3 {
    const position = curve.getPointAt(Math.min(distance / length, 1));
    return [position[0] ?? NaN, position[1] ?? NaN, position[2] ?? NaN];
  }

  return {
    error: worstError(work, positionAt),
    lookup: fastest(work.distances.length, () => {
      for (const distance of work.distances) {
        curve.getPointAt(distance / length);
      }
    }),
    nearest: fastest(targets.length, () => {
      for (const target of targets) {
        curve.getNearestPosition(target);
      }
    }),
    bake: fastestOf(10, () => bake(points)),
  };
}

/** These options give uniform smoothing. The peer fills its tables on first use, so baking includes lookups. */
function bake(points: number[][]): CurveInterpolator {
  const curve = new CurveInterpolator(points, { tension: 0, alpha: 0 });
  const segments = points.length - 1;
  for (let i = 0; i < segments; i++) {
    curve.getPointAt(i / segments);
  }
  return curve;
}
