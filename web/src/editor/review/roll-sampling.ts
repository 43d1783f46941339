import { tickRate } from "../../core/ride/constants.generated";
import { warmUpTicks } from "../../core/ride/roll";
import type { Run } from "../../core/traffic/run";
import { maxRollSteps } from "./channel-readers";

/** How many steps of wagons' springs one graph of the roll, or one train's colours, may take. */
const stepsAllowed = 2_000_000;
const minReadings = 100;

/**
 * Returns n such that reading every nth roll fits the budget of spring steps. A reading either steps on from the
 * one before or warms the springs up again.
 */
export function rollStride({ train }: Run, readings: number, seconds: number): number {
  const wagons = train.record.wagons.length;
  if (seconds * tickRate * wagons <= stepsAllowed) {
    return 1;
  }
  const stepsForOne = Math.min(warmUpTicks(train) * wagons, maxRollSteps);
  return Math.max(Math.ceil(readings / Math.max(stepsAllowed / stepsForOne, minReadings)), 1);
}
