import { changedIndices } from "../math/list";

/** What turns one tree of plain data into another: a new value, or else patches for some of its members. */
export type Patch = { readonly value: unknown } | { readonly members: readonly (readonly [string | number, Patch])[] };

type Tree = Record<string | number, unknown>;

/** It goes by identity, so it is small for two layouts of which one was made from the other. */
export function patchBetween(before: unknown, after: unknown): Patch {
  const changed = changedNames(before, after);
  if (!changed) {
    return { value: after };
  }
  const [old, now] = [before as Tree, after as Tree];
  return { members: changed.map((name) => [name, patchBetween(old[name], now[name])]) };
}

/** What the patch leaves alone keeps its identity. */
export function patched(before: unknown, patch: Patch): unknown {
  if ("value" in patch) {
    return patch.value;
  }
  if (patch.members.length === 0) {
    return before;
  }
  const after = (Array.isArray(before) ? [...before] : { ...(before as Tree) }) as Tree;
  for (const [name, member] of patch.members) {
    after[name] = patched(after[name], member);
  }
  return after;
}

/** Where two lists of one length differ, or two objects that have the same keys. */
function changedNames(a: unknown, b: unknown): (string | number)[] | undefined {
  if (Array.isArray(a) || Array.isArray(b)) {
    return Array.isArray(a) && Array.isArray(b) && a.length === b.length ? changedIndices(a, b) : undefined;
  }
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) {
    return undefined;
  }
  const names = Object.keys(a);
  const areAlike = names.length === Object.keys(b).length && names.every((name) => name in b);
  return areAlike ? names.filter((name) => (a as Tree)[name] !== (b as Tree)[name]) : undefined;
}
