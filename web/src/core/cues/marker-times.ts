// When markers fire. It is the twin of Go's editor/timetable, and docs/ride-rules.md states the rules.

import type { Marker } from "../document/records.generated";
import { sharedMark } from "../ride/constants.generated";
import type { Leg } from "../ride/journey.generated";
import { plansOf } from "../ride/leg";
import { appliesTo, leadOf } from "../ride/marker-rules";
import { passingsOn } from "../ride/passings";
import type { BakedTrain } from "../ride/train";
import type { Run } from "../traffic/run";

export interface MarkerTime {
  readonly marker: Marker;
  readonly time: number;
}

/** Every marker that might fire for a train. */
export function markersOf(train: BakedTrain): Marker[] {
  // Most lines have none, and then an edit need not find the route.
  if (train.network.tracks.every(({ markers, markersBefore }) => markers.length + markersBefore.size === 0)) {
    return [];
  }
  return train.route.tracks.flatMap(({ markers, markersBefore }) => [
    ...markers.map(({ record }) => record).filter(({ before }) => before === undefined),
    ...[...markersBefore.values()].flat(),
  ]);
}

/**
 * The markers that fire on a leg of a run, in that order. One that is just where
 * the head stops counts once: for the leg that arrives there, if there is one.
 */
export function markerPassings(run: Run, index: number): MarkerTime[] {
  const leg = run.leg(index);
  if (!leg) {
    return [];
  }
  const goesSameWay = (other: Leg | undefined) => other?.direction === leg.direction;
  const isLap = () => run.roundTrip !== undefined && run.leadIn === 0 && run.legs.every(goesSameWay);
  return markerTimesOn(run.train, leg, index > 0 ? goesSameWay(run.leg(index - 1)) : isLap());
}

/** `goesOn` says that the head came to the leg's start in the same direction, so that a marker there has fired. */
export function markerTimesOn(train: BakedTrain, leg: Leg, goesOn = false): MarkerTime[] {
  const passed = passingsOn(train, leg, ({ markers }) => markers, { skip: goesOn ? 2 * sharedMark : 0 })
    .map(({ place, time }) => ({ marker: place.record, time }))
    .filter(({ marker }) => marker.before === undefined);
  return [...passed, ...timedOn(train, leg)]
    .filter(({ marker }) => appliesTo(marker, leg.direction))
    .sort((a, b) => a.time - b.time);
}

/** Each fires by the first plan that is still in force when its time comes, as it does in a live ride. */
function timedOn({ network }: BakedTrain, leg: Leg): MarkerTime[] {
  const station = leg.to ?? leg.toward;
  const track = network.track(network.station(station)?.record.track ?? "");
  return (track?.markersBefore.get(station) ?? []).flatMap((marker) => {
    const lead = leadOf(marker);
    const plan = plansOf(leg).find(({ to, arrive, until }) => to !== undefined && arrive - lead <= until);
    return plan ? { marker, time: leg.depart + Math.max(plan.arrive - lead, plan.depart) } : [];
  });
}
