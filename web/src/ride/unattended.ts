import { due, nextLeg, standAfter, start } from "./journey";
import type { Leg } from "./journey.generated";
import { departingAt } from "./leg";
import type { BakedTrain } from "./train";

/**
 * Yields the legs of a train's unattended run: it departs at time 0 and treats a
 * lever stop as a timed one. Most runs never end, so the caller stops.
 */
export function* unattended(train: BakedTrain): Generator<Leg, void, undefined> {
  // A run repeats itself, and a leg depends only on where it starts.
  const planned = new Map<string, Leg>();
  let journey = start(train, 0);
  for (;;) {
    const depart = due(train, journey).time;
    const origin = `${journey.stand.direction} ${journey.stand.station ?? ""}`;
    const plan = planned.get(origin) ?? nextLeg(train, journey, depart);
    if (typeof plan === "string") {
      return;
    }
    planned.set(origin, plan);

    const leg = departingAt(plan, depart);
    yield leg;
    journey = { stand: standAfter(train, leg) };
  }
}
