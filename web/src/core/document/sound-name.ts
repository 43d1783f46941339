import type { Sound } from "./records.generated";

/** The fields of a config's sound that each name a file. */
export type SoundName = Exclude<keyof Sound, "volume">;
