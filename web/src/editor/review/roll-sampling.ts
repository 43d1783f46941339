import { warmUpTicks } from "../../core/ride/roll";
import { tickRate } from "../../core/ride/spring";
import type { Run } from "../../core/traffic/run";
import { mostRollSteps } from "./channel-readers";

/** How many steps of wagons' springs one graph of the roll, or one train's colours, may take. */
const stepsAllowed = 2_000_000;
const fewestReadings = 100;

/**
 * One in how many of some readings of the roll, over so many seconds of a run, there is time to take.
 * Each steps on from the last, or else warms up afresh.
 */
export function rollStride({ train }: Run, readings: number, seconds: number): number {
  const wagons = train.record.wagons.length;
  if (seconds * tickRate * wagons <= stepsAllowed) {
    return 1;
  }
  const stepsForOne = Math.min(warmUpTicks(train) * wagons, mostRollSteps);
  return Math.max(Math.ceil(readings / Math.max(stepsAllowed / stepsForOne, fewestReadings)), 1);
}
