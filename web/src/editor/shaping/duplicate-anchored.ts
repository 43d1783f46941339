import { groupBy } from "../../core/document/apply";
import { keyOf, newId } from "../../core/document/key";
import type { Layout } from "../../core/document/records.generated";
import { describe } from "../../core/format/counting";
import type { Anchored } from "../view/anchored";
import { anchorAt, roomToShift, spanOf } from "./anchor";
import { recordOps } from "./changes";
import { withinLimits } from "./limits";
import { Names } from "./names";
import type { Planned } from "./plan";

/** Copies zones and markers along their own rail: a gap after the originals, or before them if there is more room. */
export function duplicateAnchored(layout: Layout, originals: readonly Anchored[], gap: number): Planned {
  const names = { zone: new Names(layout.zones), marker: new Names(layout.markers) };

  const copies = [...groupBy(originals, ({ track }) => track)].flatMap(([track, group]) => {
    const span = spanOf(group);
    const clear = span.to - span.from + gap;
    const { back, ahead } = roomToShift(track.curve, group);
    const shift = ahead >= Math.min(clear, back) ? Math.min(clear, ahead) : -Math.min(clear, back);

    return group.map(({ key: { kind }, record, from }) => {
      const key = keyOf(kind, newId());
      const name = names[kind].claim(record.name);
      const copy = { ...record, ...anchorAt(track, from + shift), name, order: undefined };
      return { key, ops: recordOps(key, undefined, copy) };
    });
  });

  const select = copies.map(({ key }) => key);
  const ops = copies.flatMap((copy) => copy.ops);
  return withinLimits(layout, { ops, select, message: `Duplicated ${describe(select)}` });
}
