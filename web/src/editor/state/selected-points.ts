import type { PointKey } from "../../core/document/key";
import type { Line } from "../../core/ride/line";
import type { BakedTrack } from "../../core/ride/track";
import type { Editor } from "./editor";

/** A point, by its place in its track. */
export interface PlacedPoint {
  readonly key: PointKey;
  readonly track: BakedTrack;
  readonly index: number;
}

export function placeOf(line: Line, key: PointKey): PlacedPoint | undefined {
  const track = line.track(key.track);
  const index = track?.pointIndex(key.id);
  return track && index !== undefined ? { key, track, index } : undefined;
}

export function selectedPoints({ selection, line }: Editor): PlacedPoint[] {
  return selection.points.flatMap((key) => placeOf(line, key) ?? []);
}

/** The selected point, if there is just one. */
export function onlyPoint({ selection, line }: Editor): PlacedPoint | undefined {
  const [key, other] = selection.points;
  return key && !other ? placeOf(line, key) : undefined;
}

/** Which end of an open track a point is, if it is one. */
export function endOf({ track: { record }, index }: PlacedPoint): "start" | "end" | undefined {
  if (record.closed) {
    return undefined;
  }
  if (index === record.points.length - 1) {
    return "end";
  }
  return index === 0 ? "start" : undefined;
}
