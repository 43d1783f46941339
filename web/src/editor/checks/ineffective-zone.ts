import type { Zone } from "../../core/document/records.generated";
import type { Editor } from "../state/editor";

/** Why no train would go at a zone's speed, if none would. */
export function whyZoneHasNoEffect({ line, units }: Editor, { track: id, speed }: Zone): string | undefined {
  const configs = line.trains.filter(({ track }) => track.id === id).map(({ config }) => config);
  if (configs.length === 0) {
    return undefined;
  }

  const legSpeeds = line.track(id)?.stations.flatMap(({ record }) => record.legSpeed ?? []) ?? [];
  const cruise = Math.max(...configs.flatMap((config) => [config.maxSpeed, config.minApproachSpeed]), ...legSpeeds);
  return speed < cruise
    ? undefined
    : `This slows no train: none here goes faster than ${units.format(cruise, "cm/s")}.`;
}
