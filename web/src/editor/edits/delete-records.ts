import type { Key } from "../../core/document/key";
import { type Op, remove } from "../../core/document/op";

/** Deletes records. The points of a deleted track go with it. */
export function deleteOps(keys: readonly Key[]): Op[] {
  const tracks = new Set(keys.filter(({ kind }) => kind === "track").map(({ id }) => id));
  return keys.filter(({ track }) => track === undefined || !tracks.has(track)).map(remove);
}
