// A record's free properties, as a designer reads and types them.

import { parseJson } from "../format/json";
import { maxPropertiesSize } from "./fields.generated";

export type Properties = Readonly<Record<string, unknown>>;

export function fitsPropertiesLimit(value: unknown): boolean {
  return new TextEncoder().encode(JSON.stringify(value)).length <= maxPropertiesSize;
}

/** What is typed is text, unless it is JSON that would be written back just so: 12 and true are values, 007 and 1.50 are text. */
export function parsePropertyValue(text: string): unknown {
  const value = parseJson(text);
  return value === undefined || (typeof value === "number" && String(value) !== text) ? text : value;
}

/** The inverse of `parsePropertyValue`. Text has quotes only where it would be taken for something else without them. */
export function formatPropertyValue(value: unknown): string {
  return typeof value === "string" && parsePropertyValue(value) === value ? value : JSON.stringify(value);
}
