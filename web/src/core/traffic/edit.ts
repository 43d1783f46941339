import { zeroChord } from "../ride/constants.generated";
import { settle, start, stateAt, whyUnfit } from "../ride/journey";
import type { Journey, Leg, Stand, State } from "../ride/journey.generated";
import { planLeg, progressAt } from "../ride/leg";
import { stopAhead, stopWithinReach, type Target } from "../ride/mark";
import { type BakedTrain, type Direction, opposite } from "../ride/train";

/**
 * Moves a journey across an edit: from the train as it was baked before, to this one. A moving
 * train keeps its place and its speed and has the rest of its leg planned again, and a standing
 * one follows its station. Legs that have not departed by then are dropped.
 */
export function carryOver(before: BakedTrain, train: BakedTrain, journey: Journey, time: number): Journey {
  const settled = settle(before, journey, time);
  const state = stateAt(before, settled, time);
  if (startsAgain(train, before, settled.stand, state)) {
    return start(train, time);
  }

  const followed = train.track.follow(before.track, state.head);
  const direction = followed.reversed ? opposite(state.direction) : state.direction;
  const head = train.keptOnRail(followed.distance, direction);

  const leg = settled.legs?.[0];
  if (!leg || state.speed === 0) {
    return { stand: carryStand(train, settled.stand, head, direction) };
  }

  const stand: Stand = { head, direction, since: time };
  const to = stopBeingReached(train, leg, time, head, direction) ?? stopAhead(train, head, direction);
  if (!to || whyUnfit(train)) {
    return { stand };
  }
  if (to.length <= zeroChord) {
    return { stand: { ...stand, head: train.markOf(to.station, direction), station: to.station.record.id } };
  }
  return { stand, legs: [planLeg(train, to, state.speed, time)] };
}

/**
 * Whether the train has no place to keep: it was put on another track, or it
 * has yet to leave and was told to start elsewhere.
 */
function startsAgain({ record, track }: BakedTrain, before: BakedTrain, stand: Stand, state: State): boolean {
  if (record.track !== before.record.track) {
    return true;
  }
  if (!stand.atStart || state.speed > 0) {
    return false;
  }
  const newStart = record.startStation !== before.record.startStation || record.reverse !== before.record.reverse;
  return newStart || !track.station(stand.station);
}

function carryStand(train: BakedTrain, stand: Stand, head: number, direction: Direction): Stand {
  const station = train.track.station(stand.station);
  if (!station) {
    return { head, direction, since: stand.since };
  }
  return { ...stand, head: train.markOf(station, direction), direction };
}

/**
 * Keeps a leg's stop when it is too near to count as ahead or as behind, so that
 * an edit in the last centimetre does not skip a station.
 */
function stopBeingReached(
  train: BakedTrain,
  leg: Leg,
  time: number,
  head: number,
  direction: Direction,
): Target | undefined {
  const { curve } = train.track;
  const station = train.track.station(leg.to);
  const justLeft = curve.closed && leg.length - progressAt(leg, time).covered > curve.length / 2;
  return station && !justLeft ? stopWithinReach(train, station, head, direction) : undefined;
}
