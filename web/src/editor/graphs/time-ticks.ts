import { formatClock } from "../../core/format/time";
import type { Interval } from "../../core/math/interval";
import { ticksIn } from "./chart";

/** The steps of a clock's face, in seconds. */
const clockSteps = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];

/** Round times within a span, at most about so many, each with its label. */
export function clockTicks(span: Interval, maximum: number): { time: number; label: string }[] {
  const minimum = (span.max - span.min) / Math.max(maximum, 1);
  if (minimum <= 0.5) {
    const decimals = Math.ceil(-Math.log10(minimum));
    return ticksIn(span, maximum).map((time) => ({ time, label: formatClock(time, decimals) }));
  }

  const step = clockSteps.find((candidate) => candidate >= minimum) ?? 3600 * Math.ceil(minimum / 3600);
  const ticks = [];
  for (let time = Math.ceil(span.min / step) * step; time <= span.max; time += step) {
    ticks.push({ time, label: formatClock(time) });
  }
  return ticks;
}
