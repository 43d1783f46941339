import type { Field } from "./field";
import { schema } from "./fields.generated";
import type { Fields } from "./op";
import type { Wagon } from "./records.generated";

export type SchemaKind = keyof typeof schema;

export function fieldsOf(kind: SchemaKind): readonly Field[] {
  return schema[kind].fields;
}

export function fieldOf(kind: SchemaKind, name: string): Field {
  const field = fieldsOf(kind).find((candidate) => candidate.name === name);
  if (!field) {
    throw new Error(`A ${kind} has no field ${name}`);
  }
  return field;
}

/** A record with some fields replaced, as the server would do it: null resets or unsets one. */
export function withFields<R extends object>(kind: SchemaKind, record: R, fields: Fields): R {
  const result: Record<string, unknown> = { ...record, ...fields };
  for (const field of fieldsOf(kind)) {
    const value = result[field.name] ?? field.default;
    if (value === undefined) {
      delete result[field.name];
    } else if (field.type === "wagons" && value !== (record as Fields)[field.name]) {
      result[field.name] = (value as Fields[]).map(newWagon);
    } else {
      result[field.name] = value;
    }
  }
  return result as R;
}

export function newWagon(fields: Fields = {}): Wagon {
  return withFields("wagon", {} as Wagon, fields);
}
