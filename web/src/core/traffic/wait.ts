import { type Hold, lastStand, nextStop } from "../ride/journey";
import type { Journey } from "../ride/journey.generated";
import type { BakedTrain } from "../ride/train";
import { minDepartureGap } from "./constants.generated";

/** The time of something that is not going to happen. */
export const never = Number.POSITIVE_INFINITY;

/** Why a train stands, and the time at which it leaves by itself. One that is held has nowhere to go. */
export type Wait =
  | { readonly reason: "timer" | "lever"; readonly until: number }
  | { readonly reason: "held"; readonly until: number; readonly hold: Hold };

/**
 * How a train waits after its journey's last leg, or where it stands if there is none.
 * In an unattended run, each lever stop is a timed one.
 */
export function waitAfter(train: BakedTrain, journey: Journey, isUnattended = false): Wait {
  const stand = lastStand(train, journey);
  const next = nextStop(train, stand);
  if (typeof next === "string") {
    return { reason: "held", until: never, hold: next };
  }

  const station = train.track.station(stand.station)?.record;
  if (station?.stop === "lever" && !isUnattended) {
    return { reason: "lever", until: never };
  }

  const wait = station && station.stop !== "pass" && !stand.atStart ? station.wait : 0;
  const lastDeparture = journey.legs?.at(-1)?.depart ?? -never;
  return { reason: "timer", until: Math.max(stand.since + wait, lastDeparture + minDepartureGap) };
}

/** How a train waits now, if its journey has been settled to now. A leg that is planned already ends the wait. */
export function presentWait(train: BakedTrain, settled: Journey): Wait {
  const [leg] = settled.legs ?? [];
  return leg ? { reason: "timer", until: leg.depart } : waitAfter(train, settled);
}
