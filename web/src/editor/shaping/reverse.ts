import type { Line } from "../../core/ride/line";
import type { BakedTrack } from "../../core/ride/track";
import { fitSketch } from "./fit-sketch";
import type { PlanResult } from "./plan";
import { RailMapping } from "./rail-mapping";
import { planRemap } from "./remap";
import { reversed, sketchOf } from "./sketch";

/** Makes a track's distances run the other way. Nothing moves in the world, and a loop keeps its first point. */
export function reverseTrack(line: Line, track: BakedTrack): PlanResult {
  const { record } = track;
  if (record.points.length < 2) {
    return { problem: "A track needs two points to have a direction" };
  }

  const turned = fitSketch(record, reversed(sketchOf(track), record.closed));
  return planRemap(line, [new RailMapping(track, turned, { reversed: true })], "Reversed the track");
}
