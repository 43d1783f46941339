import type { Vec3 } from "../../core/document/records.generated";
import { minBy } from "../../core/math/list";
import { distance } from "../../core/math/vec";
import { settle } from "../../core/ride/journey";
import type { BakedStation, BakedTrack } from "../../core/ride/track";
import type { LiveTrain } from "../../sync/live-trains";
import type { World } from "./world";

export interface TrackStation {
  readonly track: BakedTrack;
  readonly station: BakedStation;
}

export function nearestStation(world: World, spot: Vec3): TrackStation | undefined {
  const gapTo = (station: BakedStation) => distance(station.railPoint, spot);
  const nearestOfEach = world.line.tracks.flatMap((track) => {
    const station = minBy(track.stations, gapTo);
    return station ? { track, station } : [];
  });
  return minBy(nearestOfEach, ({ station }) => gapTo(station));
}

/** Where a train stands, or else where it stops next. */
export function currentOrNextStation(live: LiveTrain | undefined): TrackStation | undefined {
  if (!live) {
    return undefined;
  }
  const { track } = live.train;
  const { stand, legs: [leg] = [] } = settle(live.train, live.journey, live.time);
  const station = track.station(leg && leg.depart < live.time ? leg.to : stand.station);
  return station && { track, station };
}
