import type { Key } from "../../core/document/key";
import type { Vec3 } from "../../core/document/records.generated";
import { findStation } from "../../core/ride/line";
import { passesNear } from "../shaping/rail-passes";
import type { Editor } from "../state/editor";

/** A spot on the rail that a hand-placed station could be pinned to. */
export interface PassHandle {
  readonly part: "pass";
  readonly key: Key<"station">;
  readonly letter: string;
  readonly distance: number;
  readonly position: Vec3;
}

const letters = "ABCDEF";

/** The passes near the selected station, in order along the rail, where there are several to choose from. */
export function passHandles({ selection, line }: Editor): PassHandle[] {
  const [key] = selection.keys.value.length === 1 ? selection.ofKind("station") : [];
  const found = key && findStation(line, key.id);
  const position = found?.station.record.position;
  if (!key || !found || !position) {
    return [];
  }

  const passes = passesNear(found.track, position).slice(0, letters.length);
  const distances = passes.length > 1 ? passes.map(({ distance }) => distance).sort((a, b) => a - b) : [];
  return distances.map((distance, i) => {
    return { part: "pass", key, letter: letters.charAt(i), distance, position: found.track.curve.positionAt(distance) };
  });
}
