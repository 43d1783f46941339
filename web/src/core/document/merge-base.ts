import { fieldsOf } from "./defaults";
import type { Field } from "./field";
import { type Fields, type Op, recordOf } from "./op";
import type { Layout } from "./records.generated";

/** The types whose parts the server merges: axes, keys, wagons, members and properties. */
const typesWithParts: readonly Field["type"][] = ["vector", "curve", "wagons", "object", "properties"];

/**
 * Adds to each set what a layout has in those of its fields that have parts. The server then writes only
 * the parts that differ from that, and keeps what others have meanwhile done to the rest.
 *
 * So such a value must be worked out from the present layout, and not from one that was read when a drag began.
 */
export function withBases(layout: Layout, ops: readonly Op[]): Op[] {
  const altered = new Set<Fields>();
  return ops.map((op) => {
    const record = recordOf(layout, op);
    // After an earlier op, the record is no longer as the layout has it.
    if (!record || altered.has(record)) {
      return op;
    }
    altered.add(record);

    const isSet = ({ name }: Field) => op.op === "set" && op.fields?.[name] !== undefined;
    const fields = fieldsOf(op.kind).filter((field) => isSet(field) && typesWithParts.includes(field.type));
    const seen = Object.fromEntries(fields.map(({ name }) => [name, record[name] ?? null]));
    return fields.length > 0 ? { ...op, base: { ...seen, ...op.base } } : op;
  });
}
