import { runToEnd } from "../math/generator";
import { countWhile, itemAt } from "../math/list";
import { standAfter, start } from "../ride/journey";
import type { Journey, Leg } from "../ride/journey.generated";
import { progressAt, timeAfter } from "../ride/leg";
import type { BakedTrain } from "../ride/train";
import { sameLength } from "./constants.generated";
import { Scheduler } from "./scheduler";
import { never } from "./wait";

/** How many legs that are over a journey holds, for the roll to remember. */
const legsRemembered = 8;

/** A train's unattended run: any lead-in and one round trip, or else all of it. It never changes. */
export class Run {
  /** The time from a departure to the same one again. A run that ends has none. */
  readonly roundTrip: number | undefined;
  /** To the end of the stop after the last leg, or to its arrival if the run ends there. */
  readonly duration: number;
  /** The distance that the train travels in that time. */
  readonly length: number;
  /** How many phases its legs have, which is what its memory grows with. */
  readonly phases: number;
  /** The distance travelled before each leg. */
  private readonly starts: readonly number[];

  constructor(
    readonly train: BakedTrain,
    readonly legs: readonly Leg[],
    /** How many legs come before the round trip. */
    readonly leadIn: number,
    repeatsAt?: number,
  ) {
    this.roundTrip = repeatsAt === undefined ? undefined : repeatsAt - itemAt(legs, leadIn).depart;
    this.duration = repeatsAt ?? legs.at(-1)?.arrive ?? 0;

    let travelled = 0;
    this.starts = legs.map(({ length }) => {
      const before = travelled;
      travelled += length;
      return before;
    });
    this.length = travelled;
    this.phases = legs.reduce((count, { phases }) => count + phases.length, 0);
  }

  /** The number of the leg that has last departed by a time, or of the first. It counts on through later round trips. */
  indexAt(time: number): number {
    const { legs, leadIn, roundTrip, duration } = this;
    const laps = roundTrip && time >= duration ? Math.floor((time - duration) / roundTrip) + 1 : 0;
    const departed = countWhile(legs, hasDeparted, time - laps * (roundTrip ?? 0));
    return Math.max(departed - 1, 0) + laps * (legs.length - leadIn);
  }

  /** The moment within the duration that is like a later one. */
  folded(time: number): number {
    const { roundTrip, duration } = this;
    return roundTrip && time > duration
      ? duration - roundTrip + ((time - duration) % roundTrip)
      : Math.min(time, duration);
  }

  /** The leg that has a number, at its time in whichever round trip that is. */
  leg(index: number): Leg | undefined {
    const { legs, leadIn, roundTrip } = this;
    if (index < legs.length || roundTrip === undefined) {
      return legs[index];
    }
    const legsInLap = legs.length - leadIn;
    const laps = Math.floor((index - leadIn) / legsInLap);
    const leg = itemAt(legs, index - laps * legsInLap);
    return { ...leg, depart: leg.depart + laps * roundTrip, arrive: leg.arrive + laps * roundTrip };
  }

  /** The part of the run about a leg: a few before it, and the one after. */
  journeyAround(index: number): Journey {
    const first = Math.max(index - legsRemembered, 0);
    const before = this.leg(first - 1);
    const legs = Array.from({ length: index + 2 - first }, (_, i) => this.leg(first + i) ?? []).flat();
    return { stand: before ? standAfter(this.train, before) : start(this.train, 0).stand, legs };
  }

  /** The distance travelled by a time within the duration. */
  travelledAt(time: number): number {
    const index = Math.max(countWhile(this.legs, hasDeparted, time) - 1, 0);
    const leg = this.legs[index];
    return leg ? itemAt(this.starts, index) + progressAt(leg, time).covered : 0;
  }

  /** The last time at which just that distance has been travelled. */
  timeAt(travelled: number): number {
    const index = Math.max(countWhile(this.starts, (begin, maximum) => begin <= maximum, travelled) - 1, 0);
    const leg = this.legs[index];
    return leg ? timeAfter(leg, travelled - itemAt(this.starts, index)) : 0;
  }
}

function hasDeparted({ depart }: Leg, time: number): boolean {
  return depart <= time;
}

/** The search for a run is kept with its train, so that whoever asks next goes on from where the last left off. */
const searches = new WeakMap<BakedTrain, { readonly steps: Generator<void, Run>; run?: Run }>();

/** Works out a train's run, pausing after each leg. */
export function* findRun(train: BakedTrain): Generator<void, Run, undefined> {
  const search = searches.get(train) ?? { steps: followUntilRepeat(train) };
  searches.set(train, search);
  while (!search.run) {
    const step = search.steps.next();
    if (step.done) {
      search.run = step.value;
    } else {
      yield;
    }
  }
  return search.run;
}

/** The same, with no pause. */
export function runOf(train: BakedTrain): Run {
  return runToEnd(findRun(train));
}

function* followUntilRepeat(train: BakedTrain): Generator<void, Run> {
  const scheduler = new Scheduler([train], true);
  const legs: Leg[] = [];
  const indexByArrival = new Map<string, number>();

  for (let wake = scheduler.nextWake(); wake !== never; wake = scheduler.nextWake()) {
    for (const { leg } of scheduler.advance(Math.max(wake, 0))) {
      const arrival = `${leg.direction} ${leg.to}`;
      const earlier = indexByArrival.get(arrival);
      if (earlier !== undefined && Math.abs(itemAt(legs, earlier).length - leg.length) <= sameLength) {
        return new Run(train, legs, earlier, leg.depart);
      }
      indexByArrival.set(arrival, legs.length);
      legs.push(leg);
      yield;
    }
  }
  return new Run(train, legs, 0);
}
