import { maxOrder, minOrderGap } from "../../core/document/limits.generated";
import type { Point } from "../../core/document/records.generated";
import { itemAt } from "../../core/math/list";

/**
 * Gives points the order keys that sort them as listed. Those that the track had before
 * keep theirs where they can, since other people's pending edits count on them.
 */
export function inOrder(points: readonly Point[], before: readonly Point[]): Point[] {
  const known = new Map(before.map(({ id, order }) => [id, order]));
  const kept = withGapsFilled(points.map(({ id }) => known.get(id)));
  const orders = areUsable(kept) ? kept : points.map((_, i) => i + 1);

  return points.map((point, i) => {
    const order = itemAt(orders, i);
    return point.order === order ? point : { ...point, order };
  });
}

/** Spreads each run of missing keys evenly between its neighbours, or in whole steps beyond an end. */
function withGapsFilled(orders: readonly (number | undefined)[]): number[] {
  const filled: number[] = [];
  let missing = 0;
  for (const order of orders) {
    if (order === undefined) {
      missing += 1;
      continue;
    }
    const low = filled.at(-1) ?? order - missing - 1;
    for (let i = 1; i <= missing; i++) {
      filled.push(low + ((order - low) * i) / (missing + 1));
    }
    filled.push(order);
    missing = 0;
  }

  while (filled.length < orders.length) {
    filled.push(Math.floor(filled.at(-1) ?? 0) + 1);
  }
  return filled;
}

/** The server moves keys that are too close or too large, which the prediction would miss. */
function areUsable(orders: readonly number[]): boolean {
  return orders.every((order, i) => Math.abs(order) <= maxOrder && order - (orders[i - 1] ?? -Infinity) >= minOrderGap);
}
