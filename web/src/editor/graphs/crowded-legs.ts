// Hundreds of legs in one view would be drawn as a solid block. They are drawn in groups instead.

import type { Interval } from "../../core/math/interval";
import { itemAt } from "../../core/math/list";
import { tick } from "../../core/traffic/constants.generated";
import { type GraphSeries, seriesOf } from "./graph-samples";
import type { TimelineAxis } from "./timeline-axis";

/** The pixels that a leg and its stop need, on average, to be told from the next. */
export const minLegWidth = 8;

/** Legs that follow one another, by their numbers, and their times up to the next departure. */
export interface LegGroup {
  readonly first: number;
  readonly last: number;
  readonly times: Interval;
}

export function isCrowded({ run, times }: TimelineAxis, width: number): boolean {
  return (run.indexAt(times.max) - run.indexAt(times.min)) * minLegWidth > width;
}

/** Cuts the view at departures, into at most so many groups of about the same width. */
export function legGroupsOf(axis: TimelineAxis, most: number): LegGroup[] {
  const { run, times } = axis;
  const count = Math.max(Math.floor(most), 1);
  const firsts = [...new Set(Array.from({ length: count }, (_, i) => run.indexAt(axis.timeAtShare(i / count))))];
  const edges = [times.min, ...firsts.slice(1).map((index) => run.leg(index)?.depart ?? times.max), times.max];
  const end = run.indexAt(times.max - tick) + 1;
  return firsts.map((first, i) => ({
    first,
    last: (firsts[i + 1] ?? end) - 1,
    times: { min: itemAt(edges, i), max: itemAt(edges, i + 1) },
  }));
}

/** The number of the leg after which a group turns back, if it ends the other way from how it began. */
export function turnIn({ run }: TimelineAxis, { first, last }: LegGroup): number | undefined {
  const direction = run.leg(first)?.direction;
  if (run.leg(last)?.direction === direction) {
    return undefined;
  }
  let turn = first;
  while (run.leg(turn + 1)?.direction === direction) {
    turn++;
  }
  return turn;
}

/** Two series, of each group's highest and lowest value. They are level across a group, so that no peak is cut. */
export function envelopeOf(series: GraphSeries, groups: readonly LegGroup[]): [GraphSeries, GraphSeries] {
  const times: number[] = [];
  const highs: number[] = [];
  const lows: number[] = [];
  let next = 0;
  for (const { min, max } of groups.map((group) => group.times)) {
    let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
    // A level stretch has no samples within it.
    const before = series.values[next - 1];
    if (before !== undefined && before === series.values[next]) {
      low = high = before;
    }
    for (; next < series.times.length && (series.times[next] as number) <= max; next++) {
      low = Math.min(low, series.values[next] as number);
      high = Math.max(high, series.values[next] as number);
    }
    if (low <= high) {
      times.push(min, max);
      highs.push(high, high);
      lows.push(low, low);
    }
  }
  return [seriesOf(series.channel, times, highs), seriesOf(series.channel, times, lows)];
}
