import { sameSpot } from "./constants.generated";
import type { Stand } from "./journey.generated";
import type { Spot } from "./path";
import { listed, wrapped } from "./stop-list";
import { type BakedStation, isStop } from "./track";
import type { BakedTrain, Direction, Start } from "./train";
import type { Hold } from "./trip";
import { turned, Walk } from "./walk";

/** Where a train is, with no time. */
export type Place = Pick<Stand, "head" | "direction" | "path" | "station">;

/** Where an end of a train that is laid on the rail passes a junction, it takes the way toward the spot given for it. */
interface Toward {
  readonly head?: Spot | undefined;
  readonly tail?: Spot | undefined;
}

/** Where a train stands before it first leaves. */
export function findStart(train: BakedTrain): Start {
  const { track, network, stops } = train;
  const direction = train.record.reverse ? -1 : 1;
  const station = startStation(train);
  if (!station) {
    const head = { track, distance: direction === 1 ? track.curve.normalize(train.length) : 0 };
    return placeWithHeadAt(train, head, direction);
  }

  const next = wrapped(train, stops.indexOf(station) + 1);
  const following = listed(train, next);
  const place = placeAt(train, station, direction, { head: following && network.spotOf(following) });
  return { ...place, next: next || undefined };
}

function startStation(train: BakedTrain): BakedStation | undefined {
  const { record, track } = train;
  const chosen = track.station(record.startStation) ?? listed(train, 0);
  return chosen ?? (record.reverse ? track.stations.findLast(isStop) : track.stations.find(isStop));
}

/** Why the train cannot run wherever it stands, if it cannot. */
export function whyUnfit(train: BakedTrain): Hold | undefined {
  const { track, network } = train;
  if (train.record.wagons.length === 0) {
    return "no-wagons";
  }
  const mayOverhang = train.hasStopList && network.tracks.length > 1 && !track.curve.closed;
  const room = mayOverhang ? lay(train, { track, distance: 0 }, 1, 0, {}).length : track.curve.length;
  // A train exactly as long as its track must not depend on the last bit of an integral.
  return train.length > room + sameSpot ? "too-long" : undefined;
}

/** Puts a train on a station's mark. */
export function placeAt(train: BakedTrain, station: BakedStation, direction: Direction, toward: Toward = {}): Place {
  const place = train.hasStopList
    ? placeOn(train, lay(train, train.network.spotOf(station), direction, train.overhangAt(station), toward))
    : { head: train.markOf(station, direction), direction };
  return { ...place, station: station.record.id };
}

/** Puts a train between stations, or as near to there as keeps it on the rail. */
export function placeWithHeadAt(train: BakedTrain, head: Spot, direction: Direction, tail?: Spot): Place {
  return train.hasStopList
    ? placeOn(train, lay(train, head, direction, 0, { tail }))
    : { head: train.keptOnRail(head.distance, direction), direction };
}

/**
 * A walk from the train's tail to its head, with so much of it ahead of a spot. Where the rail ends, the train gives way.
 * The walk is shorter than the train only if the rail ends on both sides.
 */
function lay(train: BakedTrain, spot: Spot, direction: Direction, ahead: number, toward: Toward): Walk {
  const front = new Walk(train.network, spot, direction);
  front.extendTo(ahead, toward.head);

  const back = turned(front, ahead);
  back.extendTo(train.length, toward.tail);

  const body = turned(back, train.length);
  body.extendTo(train.length, toward.head);
  return body;
}

/** The train with its tail at the beginning of a walk. */
function placeOn(train: BakedTrain, body: Walk): Place {
  const length = Math.min(train.length, body.length);
  const { path, origin } = body.pathUpTo(length, train);
  return { head: train.rail(path).normalize(origin + body.direction * length), direction: body.direction, path };
}
