import { findRecord, isKind, isPoint, type PointKey } from "../../core/document/key";
import { type Op, set } from "../../core/document/op";
import type { Backdrop, Block, Crate, Vec3 } from "../../core/document/records.generated";
import { add, sub } from "../../core/math/vec";
import type { Line } from "../../core/ride/line";
import type { Movable } from "../edits/movable";
import { roundForStorage } from "../edits/new-points";
import { tangentsOf, withTangents } from "../edits/tangents";

/** A rotation or a scaling about a pivot. Bodies cannot follow every one, so it says what each kind does. */
export interface Transform {
  readonly pivot: Vec3;
  vector(vector: Vec3): Vec3;
  block(block: Block): Partial<Block>;
  crate(crate: Crate): Partial<Crate>;
  backdrop(backdrop: Backdrop): Partial<Backdrop>;
}

/** The ops that reshape records from how they were in a line. A point alone has its tangents reshaped. */
export function transformOps(before: Line, movables: readonly Movable[], transform: Transform): Op[] {
  return movables.map(({ key, position: from }) => {
    const offset = transform.vector(sub(from, transform.pivot));
    const moved = movables.length === 1 ? {} : { position: roundForStorage(add(transform.pivot, offset)) };
    if (isPoint(key)) {
      const hasOwnTangents = movables.length === 1 || findRecord(before.layout, key)?.type === "custom";
      return set(key, { ...moved, ...(hasOwnTangents && transformedTangents(before, key, transform)) });
    }
    if (isKind(key, "block")) {
      const block = findRecord(before.layout, key);
      return set(key, { ...moved, ...(block && transform.block(block)) });
    }
    if (isKind(key, "crate")) {
      const crate = findRecord(before.layout, key);
      return set(key, { ...moved, ...(crate && transform.crate(crate)) });
    }
    if (isKind(key, "backdrop")) {
      const backdrop = findRecord(before.layout, key);
      return set(key, { ...moved, ...(backdrop && transform.backdrop(backdrop)) });
    }
    return set(key, moved);
  });
}

function transformedTangents(before: Line, key: PointKey, { vector }: Transform) {
  const tangents = tangentsOf(before, key);
  return tangents && withTangents({ arrive: vector(tangents.arrive), leave: vector(tangents.leave) });
}
