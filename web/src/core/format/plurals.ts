import type { Key } from "../document/key";

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Spells out the first few items, and counts the rest. */
export function listed(items: readonly string[], most: number): string {
  const rest = items.length > most ? `; and ${items.length - most} more` : "";
  return items.slice(0, most).join("; ") + rest;
}

/** "point", "3 stations" or "5 things", for the name of an undo step. */
export function describe(keys: readonly Key[]): string {
  const kinds = new Set(keys.map(({ kind }) => kind));
  const [noun = "thing"] = kinds.size === 1 ? kinds : [];
  return keys.length === 1 ? noun : counted(keys.length, noun);
}
