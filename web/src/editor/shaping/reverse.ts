import type { Line } from "../../core/ride/line";
import type { BakedTrack } from "../../core/ride/track";
import { fit } from "./fit-sketch";
import type { Planned } from "./plan";
import { Stretch } from "./rail-mapping";
import { rearrange } from "./remap";
import { reversed, sketchOf } from "./sketch";

/** Makes a track's distances run the other way. Nothing moves in the world, and a loop keeps its first point. */
export function reverseTrack(line: Line, track: BakedTrack): Planned {
  const { record } = track;
  if (record.points.length < 2) {
    return { problem: "A track needs two points to have a direction" };
  }

  const turned = fit(record, reversed(sketchOf(track), record.closed));
  return rearrange(line, [new Stretch(track, turned, { reversed: true })], "Reversed the track");
}
