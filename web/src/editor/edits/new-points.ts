import { newId, type PointKey, pointKey } from "../../core/document/key";
import { maxCoordinate } from "../../core/document/limits.generated";
import { create, type Op } from "../../core/document/op";
import type { Point, Track, Vec3 } from "../../core/document/records.generated";
import { clamp } from "../../core/math/clamp";
import type { BakedTrack } from "../../core/ride/track";
import { insertKeepingShape } from "../shaping/insert-keeping-shape";
import type { Editor } from "../state/editor";

/** A record that an op is about to create. */
export interface Creation<K> {
  readonly key: K;
  readonly op: Op;
}

/** A position fit to be stored: to a hundredth of a centimetre, and within the world. */
export function roundForStorage([x, y, z]: Vec3): Vec3 {
  const rounded = (value: number) => clamp(Math.round(value * 100) / 100, -maxCoordinate, maxCoordinate) + 0;
  return [rounded(x), rounded(y), rounded(z)];
}

/** The order key for a new point that follows the one at an index. The index −1 puts it first. */
function orderAfter(points: readonly Point[], index: number): number {
  const before = points[index]?.order;
  const after = points[index + 1]?.order;
  if (before !== undefined && after !== undefined) {
    return (before + after) / 2;
  }
  return before !== undefined ? Math.floor(before) + 1 : Math.ceil(after ?? 2) - 1;
}

/** A new point after the one at an index. Beside a linear point it is linear too, so a straight stays straight. */
export function pointAfter(track: Pick<Track, "id" | "points">, index: number, position: Vec3): Creation<PointKey> {
  const key = pointKey(track.id, newId());
  const neighbour = track.points[Math.max(index, 0)];
  const type = neighbour?.type === "linear" ? "linear" : "curve";
  return {
    key,
    op: create(key, { order: orderAfter(track.points, index), position: roundForStorage(position), type }),
  };
}

/** A new point on the rail, at a distance. */
export function pointOnRail(track: BakedTrack, distance: number): Creation<PointKey> {
  return pointAfter(track.record, track.curve.placeAt(distance).segment, track.curve.positionAt(distance));
}

/** A plain new point bends the rail a little. Keeping the shape exactly makes it and its neighbours custom. */
export function insertPoint(editor: Editor, track: BakedTrack, distance: number, keepShape: boolean): void {
  const { key, op } = pointOnRail(track, distance);
  const plain = { ops: [op], select: [key], message: "" };
  editor.applyPlan("Insert point", keepShape ? insertKeepingShape(track, distance) : plain);
}
