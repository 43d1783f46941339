import { clamp } from "../../core/math/clamp";
import type { Interval } from "../../core/math/interval";
import { type Channel, channels } from "../review/channels";

/** A scale ends at this many times its limit, so that one kink does not flatten all the rest. */
const maxOverLimit = 4;

/** The least and the greatest of some values. NaN is passed over. */
export function extremesOf(values: Iterable<number>): Interval | undefined {
  let min = Number.POSITIVE_INFINITY;
  let max = Number.NEGATIVE_INFINITY;
  for (const value of values) {
    if (!Number.isNaN(value)) {
      min = Math.min(min, value);
      max = Math.max(max, value);
    }
  }
  return min <= max ? { min, max } : undefined;
}

/** What a graph or a legend spans: the values, the value at rest, and a limit that is near. */
export function valueRangeOf(channel: Channel, extremes: Interval | undefined, limit: number | undefined): Interval {
  const { rest, minSpan, signed } = channel;
  const { min, max } = extremes ?? { min: rest, max: rest };
  if (channel === channels.height) {
    return widened({ min, max }, minSpan);
  }
  if (channel === channels.vertical) {
    return widened({ min: Math.min(min, rest), max: Math.max(max, rest) }, minSpan);
  }

  const peak = Math.max(-min, max);
  const isNearLimit = limit !== undefined && peak > limit / 2;
  const top = isNearLimit ? clamp(peak, limit, maxOverLimit * limit) : Math.max(peak, minSpan);
  return { min: signed ? -top : 0, max: top };
}

function widened({ min, max }: Interval, minimum: number): Interval {
  const margin = Math.max(minimum - (max - min), 0) / 2;
  return { min: min - margin, max: max + margin };
}
