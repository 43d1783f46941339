// A journey is where a train stands, and the legs that it rides from there. It is
// a value, and plain JSON: these functions return a new one.

import { itemAt } from "../math/list";
import type { Journey, Leg, Stand } from "./journey.generated";
import { planLeg, progressAt } from "./leg";
import { stopAhead, type Target } from "./mark";
import type { Progress } from "./phase";
import type { BakedStation } from "./track";
import { type BakedTrain, type Direction, opposite } from "./train";

/** A train at one moment. Its speed is 0 only while it stands. */
export interface MutableState {
  head: number;
  speed: number;
  direction: Direction;
}

/** Why a train has no next leg. With any but the last, it cannot run. */
export type Hold = "no-wagons" | "too-long" | "no-stop-ahead" | "end-of-ride";

/** A train exactly as long as its track must not depend on the last bit of an integral. */
const lengthTolerance = 1e-6;

export const noLegs: readonly Leg[] = [];
const scratchProgress: Progress = { covered: 0, speed: 0 };

/** The journey of a train that is put on its track at a time. */
export function start(train: BakedTrain, time: number): Journey {
  const direction = train.record.reverse ? -1 : 1;
  const station = startStation(train);
  if (!station) {
    const head = direction === 1 ? train.keptOnRail(train.length, direction) : 0;
    return { stand: { head, direction, since: time, atStart: true } };
  }
  const head = train.markOf(station, direction);
  return { stand: { head, direction, station: station.record.id, since: time, atStart: true } };
}

function startStation({ record, track }: BakedTrain): BakedStation | undefined {
  const stops = track.stations.filter((station) => station.record.stop !== "pass");
  return track.station(record.startStation) ?? stops.at(record.reverse ? -1 : 0);
}

/** The train's state at a time. Given `out`, it allocates nothing. */
export function stateAt(
  train: BakedTrain,
  journey: Journey,
  time: number,
  out: MutableState = { head: 0, speed: 0, direction: 1 },
): MutableState {
  const legs = journey.legs ?? noLegs;
  const arrived = countArrived(legs, time);

  const leg = legs[arrived];
  if (leg && time >= leg.depart) {
    const { covered, speed } = progressAt(leg, time, scratchProgress);
    out.head = train.track.curve.normalize(leg.from + leg.direction * covered);
    out.speed = speed;
    out.direction = leg.direction;
    return out;
  }

  const last = arrived > 0 ? legs[arrived - 1] : undefined;
  out.head = last ? headAfter(train, last) : journey.stand.head;
  out.speed = 0;
  out.direction = last ? last.direction : journey.stand.direction;
  return out;
}

/** Drops the legs that have arrived by a time. With none to drop, it returns the same journey. */
export function settle(train: BakedTrain, journey: Journey, time: number): Journey {
  const legs = journey.legs ?? noLegs;
  const arrived = countArrived(legs, time);
  const last = legs[arrived - 1];
  return last ? { stand: standAfter(train, last), legs: legs.slice(arrived) } : journey;
}

/** The leg that covers a time, if the train moves then. */
export function legAt(legs: readonly Leg[], time: number): Leg | undefined {
  const leg = legs[countArrived(legs, time)];
  return leg && time >= leg.depart ? leg : undefined;
}

function countArrived(legs: readonly Leg[], time: number): number {
  let count = 0;
  while (count < legs.length && itemAt(legs, count).arrive <= time) {
    count++;
  }
  return count;
}

export function standAfter(train: BakedTrain, leg: Leg): Stand {
  return { head: headAfter(train, leg), direction: leg.direction, station: leg.to, since: leg.arrive };
}

/** A leg from the server may end at a station that the predicted layout has already lost. */
function headAfter(train: BakedTrain, leg: Leg): number {
  const station = train.track.station(leg.to);
  if (!station) {
    return train.track.curve.normalize(leg.from + leg.direction * leg.length);
  }
  return train.markOf(station, leg.direction);
}

/** Where the journey's legs leave the train. */
export function lastStand(train: BakedTrain, journey: Journey): Stand {
  const last = journey.legs?.at(-1);
  return last ? standAfter(train, last) : journey.stand;
}

/** Plans the leg that follows the journey's last, departing at a time, or says why there is none. */
export function nextLeg(train: BakedTrain, journey: Journey, depart: number): Leg | Hold {
  const to = nextStop(train, lastStand(train, journey));
  return typeof to === "string" ? to : planLeg(train, to, 0, depart);
}

/** The stop that follows a stand on the train's track, or why there is none. */
export function nextStop(train: BakedTrain, { head, direction }: Stand): Target | Hold {
  const ahead = whyUnfit(train) ?? stopAhead(train, head, direction);
  if (ahead) {
    return ahead;
  }

  // The other end of the train becomes its head, so no wagon moves.
  const tail = train.track.curve.normalize(head - direction * train.length);
  const behind = stopAhead(train, tail, opposite(direction));
  if (!behind) {
    return "no-stop-ahead";
  }
  return train.record.atEnd === "stay" ? "end-of-ride" : behind;
}

/** Why the train cannot run wherever it stands, if it cannot. */
export function whyUnfit({ record, length, track }: BakedTrain): Hold | undefined {
  if (record.wagons.length === 0) {
    return "no-wagons";
  }
  return length > track.curve.length + lengthTolerance ? "too-long" : undefined;
}
