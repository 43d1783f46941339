import type { Line } from "./line";
import type { BakedTrack } from "./track";

/** Whether a track is a round rail for riders to grind, rather than a monorail's beam. */
export function isGrindRail({ record }: Pick<BakedTrack, "record">): boolean {
  return record.grind !== "off";
}

/** The tracks that are not grind rails. */
export function beamTracksOf({ tracks }: Line): BakedTrack[] {
  return tracks.filter((track) => !isGrindRail(track));
}
