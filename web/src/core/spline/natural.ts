import type { Vec3 } from "../document/records.generated";
import { add, type MutableVec3, scale, set, zero } from "../math/vec";
import { naturalSteps, naturalSweeps } from "./constants.generated";
import { chord, fixedTangents, hasSegment, type Shape, smooth, type Tangents, wrap } from "./shape";

/** One free knot's equation: tangent = (known − before − after) · share. */
interface Equation {
  readonly tangent: MutableVec3;
  readonly known: Vec3;
  readonly before: Vec3;
  readonly after: Vec3;
  readonly share: number;
}

/**
 * Solves for the free tangents that leave no jump in curvature.
 *
 * Gauss–Seidel relaxation treats loops, open ends and fixed knots alike, where
 * elimination would need a case for each. Rounding keeps an edit local: a
 * knot's influence falls below one step within some twenty-five knots, so
 * segments beyond that come out identical and are not baked again.
 */
export function naturalTangents(shape: Shape): Tangents[] {
  const unknowns = new Map<number, MutableVec3>();
  const solved = shape.points.map((_, i) => {
    const fixed = fixedTangents(shape, i);
    if (fixed) {
      return fixed;
    }
    const unknown: MutableVec3 = [0, 0, 0];
    unknowns.set(i, unknown);
    return smooth(unknown);
  });

  // The equations hold the same vectors as the answer, so relaxing them fills it in.
  const equations = Array.from(unknowns, ([i, tangent]) => equationOf(shape, solved, i, tangent));
  let settled = false;
  for (let sweep = 0; sweep < naturalSweeps && !settled; sweep++) {
    settled = relax(equations);
  }
  return solved;
}

/** Each segment at the knot adds 2·T + (its far tangent) = 3·(its chord). */
function equationOf(shape: Shape, solved: readonly Tangents[], i: number, tangent: MutableVec3): Equation {
  const previous = hasSegment(shape, i - 1) ? solved[wrap(shape, i - 1)] : undefined;
  const next = hasSegment(shape, i) ? solved[wrap(shape, i + 1)] : undefined;
  const chords = add(previous ? chord(shape, i - 1) : zero, next ? chord(shape, i) : zero);
  return {
    tangent,
    known: scale(chords, 3),
    before: previous?.leave ?? zero,
    after: next?.arrive ?? zero,
    share: previous && next ? 1 / 4 : 1 / 2,
  };
}

/** Solves each equation, given its neighbours' present tangents. Says whether nothing changed. */
function relax(equations: readonly Equation[]): boolean {
  let settled = true;
  for (const { tangent, known, before, after, share } of equations) {
    const x = roundToStep((known[0] - before[0] - after[0]) * share);
    const y = roundToStep((known[1] - before[1] - after[1]) * share);
    const z = roundToStep((known[2] - before[2] - after[2]) * share);
    settled &&= x === tangent[0] && y === tangent[1] && z === tangent[2];
    set(tangent, x, y, z);
  }
  return settled;
}

function roundToStep(value: number): number {
  return Math.floor(value * naturalSteps + 0.5) / naturalSteps;
}
