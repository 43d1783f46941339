import { sameItems } from "../math/list";
import { carryStand, onward, overrun } from "../ride/carry";
import { settle, stateAt } from "../ride/journey";
import type { Journey, Leg, Stand } from "../ride/journey.generated";
import { planLeg, progressAt } from "../ride/leg";
import { detourTo } from "../ride/send";
import { serves } from "../ride/stop-list";
import type { BakedTrain } from "../ride/train";
import { partOf, standAlong, type Trip } from "../ride/trip";
import { sameOffset } from "./constants.generated";

/**
 * Predicts a journey across an edit that the server has yet to answer: from the train as it was baked before, to this
 * one. A moving train keeps its place and its speed and has the rest of its leg planned again, and a standing one
 * follows its station. Legs that have not departed by then are dropped. It never gives a train rail that was refused.
 */
export function carryOver(before: BakedTrain, train: BakedTrain, journey: Journey, time: number): Journey {
  const settled = settle(before, journey, time);
  const { head, direction, path, speed } = stateAt(before, settled, time);
  const leg = speed > 0 ? settled.legs?.[0] : undefined;
  const old = leg ? { head, direction, path, next: settled.stand.next, since: time } : settled.stand;

  const stand = carryStand(before, train, old);
  if (!stand || (old.atStart && (stand.station === undefined || hasNewStart(before, train)))) {
    return train.start(time);
  }
  const { blocker, sentTo } = settled;
  const arrived = leg && isNearlyOver(before, leg, time) ? overrun(before, train, leg, stand) : undefined;
  if (arrived) {
    return { stand: arrived, sentTo };
  }
  const trip = leg && restOf(before, train, leg, stand, sentTo);
  if (!trip) {
    return { stand, blocker, sentTo };
  }
  return trip.length <= sameOffset
    ? { stand: standAlong(train, trip, trip.length, time), sentTo }
    : { stand, legs: [planLeg(train, trip, speed, time)], sentTo };
}

function hasNewStart({ record: a }: BakedTrain, { record: b }: BakedTrain): boolean {
  return a.startStation !== b.startStation || a.reverse !== b.reverse || !sameItems(a.stops ?? [], b.stops ?? []);
}

function leftOf(leg: Leg, time: number): number {
  return leg.length - progressAt(leg, time).covered;
}

function isNearlyOver(train: BakedTrain, leg: Leg, time: number): boolean {
  return leftOf(leg, time) < train.length / 2;
}

/** What is left of a leg, from where it has brought the train. */
function restOf(before: BakedTrain, train: BakedTrain, leg: Leg, stand: Stand, sentTo?: string): Trip | undefined {
  // A train that sets out on a lap is near that station's mark too.
  const mayBeLap = before.hasStopList || before.track.curve.closed;
  const arrivingAt = !mayBeLap || isNearlyOver(before, leg, stand.since) ? leg.to : undefined;

  const sent = sentTo === leg.to || leg.to === undefined ? train.network.station(sentTo) : undefined;
  const detour = sent && serves(train, sent) && !train.unfit ? detourTo(train, stand, sent) : undefined;
  const trip = detour?.[0] ?? onward(train, stand, arrivingAt);
  return trip && leg.to === undefined ? partOf(trip, 0, Math.min(leftOf(leg, stand.since), trip.length)) : trip;
}
