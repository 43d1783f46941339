import { pointKey } from "../../core/document/key";
import type { Vec3 } from "../../core/document/records.generated";
import { itemAt } from "../../core/math/list";
import { roundOff } from "../../core/math/rounding";
import { sub } from "../../core/math/vec";
import type { BakedTrack } from "../../core/ride/track";
import { wrap } from "../../core/spline/shape";
import { sameSpot } from "./constants.generated";
import { trackOps } from "./diff-records";
import { fitSketch, runsStraight } from "./fit-sketch";
import { withinLimits } from "./layout-limits";
import type { PlanResult } from "./plan";
import { horizontalLength } from "./segment-length-and-grade";
import { pointSameWay, sketchOf } from "./sketch";

/**
 * Gives the rail one grade from a point to another, and changes nothing as seen from above.
 * On a loop it goes forwards from the first, so it crosses the seam if that is the later one.
 *
 * The height and the grade are exact at every point. Between them, the height is a cubic
 * and the level distance on a bend is not, so there they differ a little.
 */
export function evenGrade(track: BakedTrack, from: number, to: number): PlanResult {
  const { record, curve } = track;
  if (!record.points[from] || !record.points[to] || from === to) {
    return { problem: "Evening the grade needs two points of one track" };
  }

  const first = record.closed ? from : Math.min(from, to);
  const count = record.closed ? wrap(record, to - from) : Math.abs(to - from);
  const indices = Array.from({ length: count + 1 }, (_, step) => wrap(record, first + step));

  const runs = [0];
  for (const index of indices.slice(0, -1)) {
    runs.push(itemAt(runs, runs.length - 1) + horizontalLength(itemAt(curve.segments, index)));
  }
  const wholeRun = itemAt(runs, count);
  if (wholeRun <= sameSpot) {
    return { problem: "The rail between those points has no level run" };
  }

  const heightAt = (step: number) => itemAt(record.points, itemAt(indices, step)).position[2];
  const grade = (heightAt(count) - heightAt(0)) / wholeRun;

  const sketch = sketchOf(track);
  indices.forEach((index, step) => {
    const { point, arrive, leave } = itemAt(sketch, index);
    const [x, y, z] = point.position;
    const isInner = step > 0 && step < count;
    const tiltsArrive = step > 0 || easesIn(track, index, index - 1);
    const tiltsLeave = step < count || easesIn(track, index, index);
    sketch[index] = {
      point: { ...point, position: [x, y, isInner ? roundOff(heightAt(0) + grade * itemAt(runs, step)) : z] },
      arrive: tiltsArrive ? atGrade(arrive, grade) : arrive,
      leave: tiltsLeave ? atGrade(leave, grade) : leave,
    };
  });

  const ops = trackOps(record, fitSketch(record, sketch));
  const select = [from, to].map((index) => pointKey(track.id, itemAt(record.points, index).id));
  const message = ops.length > 0 ? "Evened the grade" : "The grade is even already";
  return withinLimits(track, { ops, select, message });
}

/** Whether the segment outside an end point bends to meet the new grade. A straight or a sharp corner stays. */
function easesIn({ record, curve }: BakedTrack, index: number, outerSegment: number): boolean {
  const outer = curve.segments[wrap(record, outerSegment)];
  const { arrive, leave } = curve.tangents(index);
  if (!outer || runsStraight(sub(outer.end, outer.start), outer.leave, outer.arrive)) {
    return false;
  }
  return pointSameWay(arrive, leave);
}

function atGrade(tangent: Vec3 | undefined, grade: number): Vec3 | undefined {
  return tangent && [tangent[0], tangent[1], grade * Math.hypot(tangent[0], tangent[1])];
}
