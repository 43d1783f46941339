import { clockTime } from "../../core/format/time";
import type { Span } from "../../core/math/interval";
import { ticksIn } from "./chart";

/** The steps of a clock's face, in seconds. */
const clockSteps = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];

/** Round times within a span, at most about so many, each with its label. */
export function clockTicks(span: Span, most: number): { time: number; label: string }[] {
  const least = (span.max - span.min) / Math.max(most, 1);
  if (least <= 0.5) {
    const decimals = Math.ceil(-Math.log10(least));
    return ticksIn(span, most).map((time) => ({ time, label: clockTime(time, decimals) }));
  }

  const step = clockSteps.find((candidate) => candidate >= least) ?? 3600 * Math.ceil(least / 3600);
  const ticks = [];
  for (let time = Math.ceil(span.min / step) * step; time <= span.max; time += step) {
    ticks.push({ time, label: clockTime(time) });
  }
  return ticks;
}
