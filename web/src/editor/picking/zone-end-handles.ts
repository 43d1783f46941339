import type { Key } from "../../core/document/key";
import type { Vec3 } from "../../core/document/records.generated";
import type { BakedTrack } from "../../core/ride/track";
import { findAnchored } from "../../core/ride/zones-and-markers";
import type { Editor } from "../state/editor";

/** One end of a zone. On a loop, either distance may be past the seam. */
export interface ZoneEnd {
  readonly key: Key<"zone">;
  readonly track: BakedTrack;
  readonly distance: number;
  readonly otherEnd: number;
}

export interface ZoneEndHandle extends ZoneEnd {
  readonly part: "zone end";
  readonly position: Vec3;
}

/** A handle at each end of the selected zone, if there is just one. */
export function zoneEndHandles({ selection, line }: Editor): ZoneEndHandle[] {
  const [key] = selection.keys.value.length === 1 ? selection.ofKind("zone") : [];
  const zone = key && findAnchored(line, key);
  if (!key || !zone) {
    return [];
  }

  const { track, from, length } = zone;
  const handle = (distance: number, otherEnd: number): ZoneEndHandle => {
    return { part: "zone end", key, track, distance, otherEnd, position: track.curve.positionAt(distance) };
  };
  return [handle(from + length, from), handle(from, from + length)];
}
