import { minBy, sameItems } from "../math/list";
import { minLeg } from "./constants.generated";
import { follow } from "./follow";
import { standAfter } from "./journey";
import type { Leg, Stand } from "./journey.generated";
import { stopAhead, stopWithinReach } from "./mark";
import type { Spot } from "./path";
import { type Place, placeAt, placeWithHeadAt } from "./start";
import { listedStop, listedTrip, serves, stopFrom, wrapped } from "./stop-list";
import type { BakedTrack } from "./track";
import { type BakedTrain, type Direction, opposite } from "./train";
import { reversed, type Trip } from "./trip";

/**
 * Finds a stand on the line as an edit left it, given the train as it was before. A train that stands at a station
 * follows that, and any other keeps its place. There is none if the train has no place to keep.
 */
export function carryStand(before: BakedTrain, train: BakedTrain, stand: Stand): Stand | undefined {
  const head = followHead(before, train, stand);
  if (!head || train.record.track !== before.record.track) {
    return undefined;
  }
  const tail = followHead(before, train, reversed(before, stand));

  const station = train.network.station(stand.station);
  const place =
    station && mayUse(train, train.network.spotOf(station).track)
      ? placeAt(train, station, head.direction, { head, tail })
      : placeWithHeadAt(train, head, head.direction, tail);
  const next = carryNext(before, train, stand.next ?? 0, place.station);
  return { ...place, next: next || undefined, since: stand.since, atStart: stand.atStart };
}

function mayUse(train: BakedTrain, track: BakedTrack): boolean {
  return train.hasStopList || track === train.track;
}

/** Where a head is after an edit, and which way it goes. There is none on a track that the train can no longer use. */
export function followHead(
  before: BakedTrain,
  train: BakedTrain,
  { head, direction, path }: Place,
): (Spot & { direction: Direction }) | undefined {
  const old = before.rail(path).locate(head, direction);
  const track = train.network.track(old.track.id);
  if (!track || !mayUse(train, track)) {
    return undefined;
  }
  const followed = follow(track, old.track, old.distance);
  return { track, distance: followed.distance, direction: followed.reversed ? opposite(direction) : direction };
}

/**
 * The place in the new stop list that follows the station at which the train stands. Failing that, it is the place of
 * what the train was heading for, or of the first entry after that which is still listed.
 */
function carryNext(before: BakedTrain, train: BakedTrain, next: number, station: string | undefined): number {
  const [old, stops] = [before.record.stops ?? [], train.record.stops ?? []];
  if (sameItems(old, stops)) {
    return wrapped(train, next);
  }
  const nearest = (id: string | undefined, near: number) =>
    minBy(
      [...stops.keys()].filter((i) => stops[i] === id),
      (i) => Math.abs(i - near),
    );

  const own = nearest(station, (next + old.length - 1) % Math.max(old.length, 1));
  if (own !== undefined) {
    return wrapped(train, own + 1);
  }
  const kept = old.map((_, i) => nearest(listedStop(before, next + i), (next + i) % old.length));
  return kept.find((index) => index !== undefined) ?? 0;
}

/**
 * The stand at the end of a leg, if an edit has carried the head past it by no more than the train's length. The head
 * keeps its share of a segment, so one that is stretched can take it beyond a station that has not moved.
 */
export function overrun(before: BakedTrain, train: BakedTrain, leg: Leg, carried: Stand): Stand | undefined {
  const station = train.network.station(leg.to);
  const arrived = station && serves(train, station) ? carryStand(before, train, standAfter(before, leg)) : undefined;
  if (arrived?.station === undefined) {
    return undefined;
  }
  const spotOf = ({ path, head, direction }: Stand) => train.rail(path).locate(head, direction);
  const [mark, head] = [spotOf(arrived), spotOf(carried)];
  const past = carried.direction * head.track.curve.gapAlong(mark.distance, head.distance);
  return mark.track === head.track && past > minLeg && past <= train.length
    ? { ...arrived, since: carried.since }
    : undefined;
}

/**
 * The trip of a train that an edit caught between stations. It keeps its direction, so it skips a stop that is now
 * behind it. The station at which it was arriving, if any, still counts when its mark is not quite ahead, so the trip's
 * length may be a little under 0.
 */
export function onward(train: BakedTrain, stand: Stand, arrivingAt: string | undefined): Trip | undefined {
  const { head, direction, next: first = 0 } = stand;
  if (train.unfit) {
    return undefined;
  }
  if (!train.hasStopList) {
    const station = train.track.station(arrivingAt);
    return (station && stopWithinReach(train, station, head, direction)) ?? stopAhead(train, head, direction);
  }

  for (let next = first; next < first + train.stops.length; next++) {
    const stop = stopFrom(train, next);
    if (typeof stop === "string") {
      break;
    }
    const trip = listedTrip(train, { ...stand, next }, stop, listedStop(train, stop) === arrivingAt ? -minLeg : minLeg);
    if (trip) {
      return trip;
    }
  }
  return undefined;
}
