import { fieldOf } from "../document/defaults";
import type { Line } from "../ride/line";
import type { BakedTrack } from "../ride/track";

/** The beam's cross-section, in centimetres. The spline runs along the middle of its top face. */
export const beamWidth = 80;
export const beamDepth = 85;

/** The room that the trains on a track take up, which its pylons and platforms are built round. */
export interface Gauge {
  readonly hangOffset: number;
  readonly width: number;
  readonly height: number;
}

export function gaugeOf(line: Line, track: BakedTrack): Gauge {
  const train = line.trains.find((candidate) => candidate.track === track);
  const config = train?.config ?? line.layout.configs[0];
  const wagons = train?.record.wagons ?? config?.wagons ?? [];
  const largest = (side: "width" | "height") =>
    wagons.length > 0 ? Math.max(...wagons.map((wagon) => wagon[side])) : Number(fieldOf("wagon", side).default);

  const hangOffset = config?.hangOffset ?? Number(fieldOf("config", "hangOffset").default);
  return { hangOffset, width: largest("width"), height: largest("height") };
}

/** Whether the body is below the rail, rather than on it or astride it. */
export function hangs({ hangOffset, height }: Pick<Gauge, "hangOffset" | "height">): boolean {
  return hangOffset > height / 2;
}
