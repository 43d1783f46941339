import { applyOps } from "../document/apply";
import { newWagon } from "../document/defaults";
import { keyOf, pointKey } from "../document/key";
import { create } from "../document/op";
import type { Config, Layout } from "../document/records.generated";
import { nextLeg, start } from "../ride/journey";
import { progressAt } from "../ride/leg";
import { bakeLine } from "../ride/line";
import type { Progress } from "../ride/phase";

/** A ride from stop to stop on a straight that is long enough to cruise on. */
export interface TrialLeg {
  readonly length: number;
  readonly duration: number;
  /** Evenly spaced in time. */
  readonly samples: readonly Progress[];
}

const steps = 160;
/** The leg is this many times the distances to accelerate and to brake. */
const roominess = 1.3;

/** It is planned by the ride's own rules, so it shows just what a train with this config would do. */
export function trialLeg(config: Config): TrialLeg | undefined {
  const wagon = newWagon({ length: 1 });
  const length = roominess * (config.accelDistance + config.startSlowingDistance) + wagon.length;
  const lists = { tracks: [], stations: [], zones: [], trains: [], blocks: [], backdrops: [] };
  const blank: Layout = { name: "", configs: [config], ...lists };
  const layout = applyOps(blank, [
    create(keyOf("track", "t"), {}),
    ...[0, length].flatMap((x) => [
      create(pointKey("t", `${x}`), { position: [x, 0, 0] }),
      create(keyOf("station", `${x}`), { track: "t", point: `${x}` }),
    ]),
    create(keyOf("train", "a"), { track: "t", config: config.id, wagons: [wagon] }),
  ]);

  const [train] = bakeLine(layout).trains;
  const leg = train && nextLeg(train, start(train, 0), 0);
  if (typeof leg !== "object") {
    return undefined;
  }
  const samples = Array.from({ length: steps + 1 }, (_, step) => progressAt(leg, (leg.arrive * step) / steps));
  return { length: leg.length, duration: leg.arrive, samples };
}

/** V²/2d in m/s². It is the rate all the way when the exponent is 0.5, and otherwise the mean over the distance. */
export function meanRate({ maxSpeed }: Config, distance: number): number {
  return (maxSpeed * maxSpeed) / (2 * distance) / 100;
}
