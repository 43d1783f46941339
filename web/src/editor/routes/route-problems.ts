// Says why a train cannot follow its list of stops, and what to do about that.

import { findRecord } from "../../core/document/key";
import type { Layout } from "../../core/document/records.generated";
import { minBy } from "../../core/math/list";
import { bakeTrain } from "../../core/ride/bake-train";
import { minLeg } from "../../core/ride/constants.generated";
import { endOfRoute } from "../../core/ride/find-route";
import type { Stand } from "../../core/ride/journey.generated";
import { shortestWay } from "../../core/ride/search";
import { listed, listedStop, listedTrip, stopFrom, wrapped } from "../../core/ride/stop-list";
import { type BakedStation, isStop } from "../../core/ride/track";
import type { BakedTrain } from "../../core/ride/train";
import { reversed, standAlong, type Trip } from "../../core/ride/trip";
import { Walk } from "../../core/ride/walk";
import { GeometryCache } from "../level/geometry-cache";

export interface RouteProblem {
  /** The place in the stop list of the entry that cannot be reached. A problem of the whole list has none. */
  readonly index?: number;
  readonly text: string;
}

/** How many stations are tried as a place to reverse, which bounds the work of an edit. */
const maxTurningStations = 100;

const known = new GeometryCache<BakedTrain, readonly RouteProblem[]>();

/** What first ends a train's route before its time, and each further entry that no rail connects. */
export function routeProblems(train: BakedTrain, layout: Layout): readonly RouteProblem[] {
  if (!train.hasStopList) {
    return [];
  }
  return known.get(train, [layout.stations], () => {
    const { hold } = train.route;
    const first = hold === "unreachable" ? [whyUnreachable(train, endOfRoute(train), layout)] : [];
    const ofList = hold === "no-stop-ahead" ? [{ text: whyNoListedStop(train) }] : [];
    const unconnected = [...train.stops.keys()].filter((index) => !train.stops[index] && index !== first[0]?.index);
    return [...first, ...ofList, ...unconnected.map((index) => notConnected(train, index, layout))];
  });
}

export function whyNoListedStop({ stops }: BakedTrain): string {
  return stops.some((station) => station && isStop(station))
    ? "Its list has only one stop. Add another."
    : "Every station in its list is set to Pass, so it has nowhere to stop. Add a stop.";
}

/** For a stand from which the train has no way to its next stop. */
export function whyUnreachable(train: BakedTrain, stand: Stand, layout: Layout): RouteProblem {
  const { next = 0 } = stand;
  const reached = Math.max(countReached(train, stand), countReached(train, reversed(train, stand)));
  const index = wrapped(train, next + reached);
  const target = listed(train, index);
  if (!target) {
    return notConnected(train, index, layout);
  }

  const waypoint = reached > 0 ? listed(train, next + reached - 1) : undefined;
  const origin = waypoint ?? train.network.station(stand.station);
  const [from, to] = [origin?.record.name ?? "where it stands", target.record.name];
  const direct = origin && lengthBetween(train, origin, target);
  const because = (cause: string) => ({ index, text: `${to} cannot be reached from ${from}: ${cause}` });

  if (waypoint && direct !== undefined) {
    return because(`the train would have to reverse at a waypoint. Make ${from} a stop, or take it off the list.`);
  }
  if (direct !== undefined && origin?.record.track === target.record.track && direct <= train.length + minLeg) {
    return because("the two are within the train's own length. Move them apart.");
  }
  if (direct !== undefined) {
    return because(`the train stands over the junction between them. Move ${from} further from the junction.`);
  }
  const turn = waypoint ? undefined : placeToReverse(train, stand, target);
  const remedy = turn ? `Add ${turn.record.name} before ${to}.` : "Add a stop beyond the junction, to reverse at.";
  return because(`the junction faces the other way, and a train reverses only at a stop. ${remedy}`);
}

function notConnected(train: BakedTrain, index: number, layout: Layout): RouteProblem {
  const name = findRecord(layout, { kind: "station", id: listedStop(train, index) ?? "" })?.name ?? "A stop";
  const remedy = "Join the tracks with a junction, or take it off the list.";
  return { index, text: `${name} is on a track that is not connected to ${train.track.record.name}. ${remedy}` };
}

/** How many of the waypoints before its next stop a train can pass, going on in a stand's direction. */
function countReached(train: BakedTrain, stand: Stand): number {
  const { next = 0 } = stand;
  const stop = stopFrom(train, next);
  const walk = Walk.over(train, stand);
  let count = 0;
  for (let offset: number | undefined = 0; typeof stop === "number" && next + count < stop; count++) {
    const waypoint = listed(train, next + count);
    offset = waypoint && walk.reach(train.network.spotOf(waypoint), offset);
    if (offset === undefined) {
      break;
    }
  }
  return count;
}

/** The rail from one station to another, in either direction and with no reversing. */
function lengthBetween({ network }: BakedTrain, from: BakedStation, to: BakedStation): number | undefined {
  const lengths = ([1, -1] as const).flatMap((direction) => {
    const steps = shortestWay(network, direction, network.spotOf(from), network.spotOf(to));
    return steps ? steps.reduce((sum, { length }) => sum + length, 0) : [];
  });
  return minBy(lengths, (length) => length);
}

/** The stop by way of which a train gets to a station soonest. */
function placeToReverse(train: BakedTrain, stand: Stand, target: BakedStation): BakedStation | undefined {
  const { record, config, track, network } = train;
  const stops = network.tracks.flatMap(({ stations }) => stations.filter(isStop)).slice(0, maxTurningStations);
  const detours = stops.flatMap((station) => {
    const trial = bakeTrain({ ...record, stops: [station.record.id, target.record.id] }, config, track, network);
    const there = tripEitherWay(trial, stand, 0);
    const onward = there && tripEitherWay(trial, standAlong(trial, there, there.length), 1);
    return there && onward ? { station, length: there.length + onward.length } : [];
  });
  return minBy(detours, ({ length }) => length)?.station;
}

function tripEitherWay(train: BakedTrain, from: Stand, next: number): Trip | undefined {
  const stand = { ...from, next };
  return listedTrip(train, stand, next, minLeg) ?? listedTrip(train, reversed(train, stand), next, minLeg);
}
