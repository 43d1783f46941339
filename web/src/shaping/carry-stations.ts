import { keyOf } from "../document/key";
import type { Op } from "../document/op";
import type { Station } from "../document/records.generated";
import { itemAt, leastBy } from "../ride/list";
import type { BakedStation, BakedTrack } from "../ride/track";
import { distance } from "../ride/vec";
import { recordOps } from "./changes";
import { areSameDistance, offsetTo } from "./offset";
import { sameSpot, tidyVector } from "./sketch";
import type { Stretch } from "./stretch";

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
    return berth.stretch.distancesOf(station.anchor).map((platform) => ({ ...berth, platform }));
  });
  const best = leastBy(withPlatforms, ({ stop, platform }) => Math.abs(stop - platform)) ?? stops[0];
  if (best) {
    return best;
  }

  // The rail under the stop is gone, so it takes the nearer end of what is left.
  const stretch = itemAt(stretches, 0);
  const [platform] = stretch.distancesOf(station.anchor);
  const ends = [0, stretch.curve.length];
  const nearerEnd = leastBy(ends, (end) => distance(stretch.curve.positionAt(end), station.railPoint));
  return { stretch, stop: nearerEnd ?? 0, platform };
}

function carried(station: BakedStation, berth: Berth): Station {
  const { stretch } = berth;
  const { record } = station;
  const turned: Station = {
    ...record,
    track: stretch.target.id,
    offset: stretch.reversed ? 0 - record.offset : record.offset,
    platformSide: stretch.reversed ? otherSide[record.platformSide] : record.platformSide,
  };

  const { curve, target } = stretch;
  const indices = record.point === undefined ? [] : stretch.indicesOf(record.point);
  const index = leastBy(indices, (i) => Math.abs(curve.gapAlong(curve.knotDistance(i), berth.stop)));
  if (index === undefined) {
    return placedByHand(station, turned, berth);
  }

  const offset = offsetTo(curve, curve.knotDistance(index), stopOf(station, berth), turned.offset);
  return { ...turned, point: itemAt(target.points, index).id, offset };
}

function placedByHand(station: BakedStation, turned: Station, berth: Berth): Station {
  const { curve, source } = berth.stretch;
  const underPlatform = source.curve.positionAt(station.anchor);
  let position = station.record.position ?? tidyVector(underPlatform);

  if (berth.platform !== undefined) {
    const railHasMoved = distance(curve.positionAt(berth.platform), underPlatform) > sameSpot;
    if (railHasMoved) {
      return { ...turned, point: undefined, position };
    }
    // New rail that passes nearer would draw the platform away. On the rail itself, none can.
    if (!areSameDistance(curve, curve.nearest(position), berth.platform)) {
      position = tidyVector(underPlatform);
    }
  }

  const offset = offsetTo(curve, curve.nearest(position), stopOf(station, berth), turned.offset);
  return { ...turned, point: undefined, position, offset };
}

/** Where the rail has moved or gone, the stop takes the nearest spot on the same segment. */
function stopOf({ railPoint }: BakedStation, { stretch: { curve }, stop }: Berth): number {
  if (distance(curve.positionAt(stop), railPoint) <= sameSpot) {
    return stop;
  }
  const { segment } = curve.placeAt(stop);
  return curve.nearestBetween(railPoint, segment, segment + 1);
}
