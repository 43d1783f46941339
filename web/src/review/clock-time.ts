import { type Span, ticksIn } from "../view/chart";

/** The steps of a clock's face, in seconds. */
const clockSteps = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];

/** Seconds as a stopwatch shows them, such as "1:05.3" or "2:00:00". */
export function clockTime(seconds: number, decimals = 0): string {
  const rounded = Number(Math.max(seconds, 0).toFixed(decimals));
  const hours = Math.floor(rounded / 3600);
  const minutes = Math.floor(rounded / 60) % 60;
  const rest = (rounded % 60).toFixed(decimals).padStart(decimals > 0 ? decimals + 3 : 2, "0");
  return hours > 0 ? `${hours}:${String(minutes).padStart(2, "0")}:${rest}` : `${minutes}:${rest}`;
}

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

/** A length of time, such as "23.9 s" or "2:05". */
export function lengthOfTime(seconds: number): string {
  return seconds < 99.95 ? `${Number(seconds.toFixed(1))} s` : clockTime(seconds);
}
