import { keyOf, newId } from "../../core/document/key";
import { type Op, remove } from "../../core/document/op";
import type { Zone } from "../../core/document/records.generated";
import { itemAt, leastBy } from "../../core/math/list";
import { tidy } from "../../core/math/rounding";
import type { BakedTrack } from "../../core/ride/track";
import type { AnchoredKind } from "../../core/ride/zones-and-markers";
import { recordOps } from "./diff-records";
import { offsetTo, pointNear } from "./offset";
import type { Span, Stretch } from "./rail-mapping";
import { sameSpot } from "./sketch";
import type { Names } from "./unique-names";

type Carried = Omit<Zone, "speed">;

interface Part extends Span {
  readonly stretch: Stretch;
}

/**
 * Keeps a track's zones and markers over the same rail. A zone that is cut becomes two, and whatever
 * loses its rail goes too. A marker is carried as a zone of no length, which nothing can cut.
 */
export function anchoredOps(track: BakedTrack, stretches: readonly Stretch[], zoneNames: Names): Op[] {
  const carry = (kind: AnchoredKind, record: Carried, start: number): Op[] => {
    const key = keyOf(kind, record.id);
    const [first, ...others] = partsOf(record, start, track, stretches).map((part) => placedOver(part, record));
    if (!first) {
      return [remove(key)];
    }

    const offshoots = others.flatMap((other) => {
      const name = zoneNames.claim(record.name);
      return recordOps(keyOf(kind, newId()), undefined, { ...other, name, order: undefined });
    });
    return [...recordOps(key, record, first), ...offshoots];
  };

  return [
    ...track.zones.flatMap(({ record, start }) => carry("zone", record, start)),
    ...track.markers.flatMap(({ record, distance }) => carry("marker", { ...record, length: 0 }, distance)),
  ];
}

function partsOf(record: Carried, start: number, { curve }: BakedTrack, stretches: readonly Stretch[]): Part[] {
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

function placedOver({ stretch, from, to }: Part, record: Carried): Carried {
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
