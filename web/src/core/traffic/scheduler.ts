// The twin of Go's editor/traffic. The live ride is the server's, so here it drives only the unattended run.

import { nextLeg, noLegs, settle, start } from "../ride/journey";
import type { Journey, Leg } from "../ride/journey.generated";
import type { BakedTrain } from "../ride/train";
import { planAhead } from "./constants.generated";
import { never, type Wait, waitAfter } from "./wait";

/** A leg that has just been planned. */
interface Departure {
  readonly train: string;
  readonly leg: Leg;
}

interface TrainState {
  readonly train: BakedTrain;
  journey: Journey;
  /** It follows the journey's last leg. */
  wait: Wait;
}

/** Decides when trains leave. It has no clock: each call is given the ride time, and `nextWake` says when to call again. */
export class Scheduler {
  private readonly trains: readonly TrainState[];

  /** Puts every train at its start, at time 0. Unattended, each lever stop is a timed one. */
  constructor(
    trains: readonly BakedTrain[],
    private readonly isUnattended = false,
  ) {
    this.trains = trains.map((train) => {
      const journey = start(train, 0);
      return { train, journey, wait: waitAfter(train, journey, isUnattended) };
    });
  }

  /** Drops the legs that have arrived, and plans and returns those that are now due. */
  advance(now: number): Departure[] {
    const planned: Departure[] = [];
    for (const state of this.trains) {
      const { train } = state;
      state.journey = settle(train, state.journey, now);

      while (state.wait.until - planAhead <= now) {
        // A train that is held is never due.
        const leg = nextLeg(train, state.journey, Math.max(state.wait.until, now)) as Leg;
        state.journey = { stand: state.journey.stand, legs: [...(state.journey.legs ?? noLegs), leg] };
        state.wait = waitAfter(train, state.journey, this.isUnattended);
        planned.push({ train: train.id, leg });
      }
    }
    return planned;
  }

  /** When `advance` next has a leg to plan. */
  nextWake(): number {
    return this.trains.reduce((wake, { wait }) => Math.min(wake, wait.until - planAhead), never);
  }
}
