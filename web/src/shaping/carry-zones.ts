import { keyOf, newId } from "../document/key";
import { type Op, remove } from "../document/op";
import type { Zone } from "../document/records.generated";
import { tidy } from "../editing/units";
import { itemAt } from "../ride/list";
import type { BakedTrack, BakedZone } from "../ride/track";
import { recordOps } from "./changes";
import type { Names } from "./names";
import { leastBy, offsetTo, pointNear } from "./offset";
import { sameSpot } from "./sketch";
import type { Span, Stretch } from "./stretch";

interface Part extends Span {
  readonly stretch: Stretch;
}

/** Keeps a track's zones over the same rail. A zone that is cut becomes two, and one whose rail is gone goes too. */
export function zoneOps(track: BakedTrack, stretches: readonly Stretch[], names: Names): Op[] {
  return track.zones.flatMap((zone) => {
    const { record } = zone;
    const key = keyOf("zone", record.id);
    const [first, ...others] = partsOf(zone, track, stretches).map((part) => zoneOver(part, record));
    if (!first) {
      return [remove(key)];
    }

    const offshoots = others.flatMap((other) => {
      return recordOps(keyOf("zone", newId()), undefined, {
        ...other,
        name: names.claim(record.name),
        order: undefined,
      });
    });
    return [...recordOps(key, record, first), ...offshoots];
  });
}

function partsOf({ start, record }: BakedZone, { curve }: BakedTrack, stretches: readonly Stretch[]): Part[] {
  const span = { from: start, to: start + Math.min(record.length, curve.length) };
  const touched = stretches.flatMap((stretch) => stretch.spansOf(span).map((part) => ({ ...part, stretch })));
  const covered = touched.filter(({ from, to }) => to - from > sameSpot);

  // A zone with no length still slows the trains that pass it.
  if (covered.length === 0) {
    return record.length <= sameSpot || !curve.closed ? touched.slice(0, 1) : [];
  }

  // Where a loop stays a loop, its seam cuts nothing.
  const [afterSeam, beforeSeam] = covered.toSorted((a, b) => a.from - b.from);
  if (afterSeam && beforeSeam?.stretch.curve.closed) {
    return [{ ...beforeSeam, to: beforeSeam.to + afterSeam.to - afterSeam.from }];
  }
  return covered;
}

function zoneOver({ stretch, from, to }: Part, record: Zone): Zone {
  const { curve, target } = stretch;
  const own = leastBy(stretch.indicesOf(record.point), (i) => Math.abs(curve.knotDistance(i) - from));
  const index = own ?? pointNear(curve, from);

  const typedOffset = stretch.reversed ? tidy(-record.offset - record.length) : record.offset;
  return {
    ...record,
    track: target.id,
    point: itemAt(target.points, index).id,
    offset: offsetTo(curve, curve.knotDistance(index), from, typedOffset),
    length: Math.abs(to - from - record.length) <= sameSpot ? record.length : tidy(to - from),
  };
}
