import { keyOf } from "../../core/document/key";
import type { Op } from "../../core/document/op";
import type { Station } from "../../core/document/records.generated";
import { itemAt, leastBy } from "../../core/math/list";
import { distance } from "../../core/math/vec";
import type { BakedStation, BakedTrack } from "../../core/ride/track";
import { recordOps } from "./diff-records";
import type { Stretch } from "./rail-mapping";
import { sameSpot } from "./sketch";
import { heldAt, pinnedAt, unpinned } from "./station-place";

const otherSide = { left: "right", right: "left", both: "both" } as const;

/** Where a station goes, as distances on the target of a stretch. */
interface Berth {
  readonly stretch: Stretch;
  readonly stop: number;
  /** Unset if the rail under the platform has gone elsewhere. */
  readonly platform?: number;
}

/** Keeps a track's stations where they are in the world, given what becomes of its rail. */
export function stationOps(track: BakedTrack, stretches: readonly Stretch[]): Op[] {
  return track.stations.flatMap((station) => {
    const after = carried(station, berthOf(station, stretches));
    return recordOps(keyOf("station", station.record.id), station.record, after);
  });
}

/** A cut between a platform and its stop can leave only one of them on the station's track. That is the stop. */
export function berthOf(station: BakedStation, stretches: readonly Stretch[]): Berth {
  const stops = stretches.flatMap((stretch) =>
    stretch.distancesOf(station.distance).map((stop) => ({ stretch, stop })),
  );
  const withPlatforms = stops.flatMap((berth) => {
    return berth.stretch.distancesOf(station.platform).map((platform) => ({ ...berth, platform }));
  });
  const best = leastBy(withPlatforms, ({ stop, platform }) => Math.abs(stop - platform)) ?? stops[0];
  if (best) {
    return best;
  }

  // The rail under the stop is gone, so it takes the nearer end of what is left.
  const stretch = itemAt(stretches, 0);
  const [platform] = stretch.distancesOf(station.platform);
  const ends = [0, stretch.curve.length];
  const nearerEnd = leastBy(ends, (end) => distance(stretch.curve.positionAt(end), station.railPoint));
  return { stretch, stop: nearerEnd ?? 0, platform };
}

function carried(station: BakedStation, berth: Berth): Station {
  const { stretch, platform } = berth;
  const { curve, rail, source } = stretch;
  const { record } = station;
  const stop = curve.normalize(stopOf(station, berth));

  if (platform !== undefined && record.point !== undefined) {
    const own = leastBy(stretch.indicesOf(record.point), (i) => Math.abs(curve.knotDistance(i) - platform));
    return pinnedAt(onTarget(record, stretch), rail, { platform: curve.normalize(platform), stop }, own);
  }

  const byHand = onTarget(unpinned(station, source.curve), stretch);
  const anchor = curve.nearest(byHand.position);
  const snapped = curve.normalize(anchor + (byHand.platformOffset ?? 0));
  if (platform === undefined) {
    return heldAt(byHand, rail, anchor, { platform: snapped, stop });
  }

  const railHasMoved = distance(curve.positionAt(platform), source.curve.positionAt(station.platform)) > sameSpot;
  const stopHasMoved = distance(curve.positionAt(stop), station.railPoint) > sameSpot;
  if (railHasMoved && stopHasMoved) {
    return byHand;
  }
  return heldAt(byHand, rail, anchor, { platform: railHasMoved ? snapped : curve.normalize(platform), stop });
}

/** The record on the stretch's target, turned round if the rail is. */
function onTarget<S extends Station>(record: S, { target, reversed }: Stretch): S {
  const moved = { ...record, track: target.id };
  if (!reversed) {
    return moved;
  }
  const { offset, platformOffset, platformSide } = record;
  return {
    ...moved,
    offset: 0 - offset,
    platformOffset: platformOffset && -platformOffset,
    platformSide: otherSide[platformSide],
  };
}

/** Where the rail has moved or gone, the stop takes the nearest spot on the same segment. */
function stopOf({ railPoint }: BakedStation, { stretch: { curve }, stop }: Berth): number {
  if (distance(curve.positionAt(stop), railPoint) <= sameSpot) {
    return stop;
  }
  const { segment } = curve.placeAt(stop);
  return curve.nearestBetween(railPoint, segment, segment + 1);
}
