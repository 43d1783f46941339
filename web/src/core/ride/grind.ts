import type { Line } from "./line";
import type { BakedTrack } from "./track";

/** Whether a track is a round rail for riders to grind, rather than a monorail's beam. */
export function grinds({ record }: Pick<BakedTrack, "record">): boolean {
  return record.grind !== "off";
}

/** The tracks that are not grind rails. */
export function beamsOf({ tracks }: Line): BakedTrack[] {
  return tracks.filter((track) => !grinds(track));
}
