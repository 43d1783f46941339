import type { LayoutFields } from "./defaults";
import { findRecord, type Key, type Kind, keyText } from "./key";
import type { Layout, Records } from "./records.generated";

export type Fields = Readonly<Record<string, unknown>>;

/** Creates, sets or deletes one record. The kind "layout" is the layout's own fields. */
export interface Op {
  readonly op: "create" | "set" | "delete";
  readonly kind: Kind | "layout";
  readonly track?: string;
  readonly id?: string;
  readonly fields?: Fields;
  /** What the sender saw in some of the fields that it sets. The server writes only the parts that differ from that. */
  readonly base?: Fields;
}

/** Some of a record's fields. Null resets one to its default, or unsets it. */
export type Patch<R> = { readonly [F in Exclude<keyof R, "id" | "points">]?: R[F] | null };

export function create<K extends Kind>(key: Key<K>, fields: Patch<Records[K]>): Op {
  return { op: "create", ...key, fields };
}

export function set<K extends Kind>(key: Key<K>, fields: Patch<Records[K]>): Op {
  return { op: "set", ...key, fields };
}

export function remove(key: Key): Op {
  return { op: "delete", ...key };
}

export function setLayout(fields: Patch<LayoutFields>): Op {
  return { op: "set", kind: "layout", fields };
}

function keyOfOp({ kind, track, id }: Op): Key | undefined {
  return kind === "layout" || id === undefined ? undefined : { kind, id, ...(track !== undefined && { track }) };
}

function textOfOp(op: Op): string {
  const key = keyOfOp(op);
  return key ? keyText(key) : "layout";
}

/** The ops that do both lists' work, with each later set folded into the op before it on that record. */
export function mergeOps(earlier: readonly Op[], later: readonly Op[]): Op[] {
  const merged = [...earlier];
  const lastIndex = new Map(earlier.map((op, i) => [textOfOp(op), i]));
  for (const op of later) {
    const index = lastIndex.get(textOfOp(op)) ?? -1;
    const previous = merged[index];
    if (op.op === "set" && previous && previous.op !== "delete") {
      merged[index] = mergeTwoOps(previous, op);
    } else {
      lastIndex.set(textOfOp(op), merged.push(op) - 1);
    }
  }
  return merged;
}

/** A field that both write keeps the base of the first, or its lack of one. */
function mergeTwoOps(first: Op, next: Op): Op {
  const op = { ...first, fields: { ...first.fields, ...next.fields } };
  const newBases = Object.entries(next.base ?? {}).filter(([name]) => first.fields?.[name] === undefined);
  return first.op === "set" && newBases.length > 0
    ? { ...op, base: { ...first.base, ...Object.fromEntries(newBases) } }
    : op;
}

/** The record that an op is about: undefined if it is gone. */
export function recordOf(layout: Layout, op: Op): Fields | undefined {
  const key = keyOfOp(op);
  return (key ? findRecord(layout, key) : layout) as Fields | undefined;
}

/** The ops, less those that set a record which is gone. One such would have the server refuse them all. */
export function stillApplicable(layout: Layout, ops: readonly Op[]): Op[] {
  const created = new Set(ops.filter(({ op }) => op === "create").map(textOfOp));
  return ops.filter((op) => {
    const key = keyOfOp(op);
    return op.op !== "set" || !key || findRecord(layout, key) || created.has(textOfOp(op));
  });
}

/**
 * The ops that take back creates and sets which turned one layout into another. They leave
 * alone what someone else has deleted since, or a number or a position that they have written.
 */
export function restoringOps(ops: readonly Op[], layouts: Record<"before" | "after" | "present", Layout>): Op[] {
  return ops.toReversed().flatMap((op) => {
    const [before, after, present] = [layouts.before, layouts.after, layouts.present].map((one) => recordOf(one, op));
    const key = keyOfOp(op);
    if (!present) {
      return [];
    }
    if (op.op === "create" && key) {
      return remove(key);
    }
    const own = Object.keys(op.fields ?? {}).filter((name) => String(present[name]) === String(after?.[name]));
    return { ...op, fields: Object.fromEntries(own.map((name) => [name, before?.[name] ?? null])) };
  });
}

/** Deletes records. The points of a deleted track go with it. */
export function deleteOps(keys: readonly Key[]): Op[] {
  const tracks = new Set(keys.filter(({ kind }) => kind === "track").map(({ id }) => id));
  return keys.filter(({ track }) => track === undefined || !tracks.has(track)).map(remove);
}
