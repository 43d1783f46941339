import { clamp } from "../../core/math/clamp";
import type { Interval } from "../../core/math/interval";
import { countWhile, itemAt } from "../../core/math/list";
import type { Leg } from "../../core/ride/journey.generated";
import { progressAt, tableOf, timeAfter } from "../../core/ride/leg";
import type { Line } from "../../core/ride/line";
import { type Passing, passingsOn } from "../../core/ride/passings";
import type { Run } from "../../core/traffic/run";
import { rollStride } from "../review/channel-readers";
import { type Channel, channels, worstOf, worstWagonReader } from "../review/channels";
import { jerkWindow } from "../review/constants.generated";
import type { Job } from "../state/background-tasks";
import type { GraphSampler } from "./graph-sampler";
import { type Peak, type PeakFinder, peakFindersOf } from "./rail-peaks";
import type { TimelineAxis } from "./timeline-axis";
import { type TrainChartData, trainChartDataOf } from "./train-chart-data";

/** One channel over a part of a run, as samples to be joined by straight lines. */
export interface GraphSeries {
  readonly channel: Channel;
  readonly times: Float64Array;
  readonly values: Float64Array;
}

/** How many samples are spread evenly over the time in motion, and as many again over the distance. */
const evenSamples = 700;
/** A value that jumps is sampled this many seconds to either side. */
const instant = 1e-5;
/** For how many seconds after an arrival a wagon may still sway, and how often that is sampled. */
const settling = { time: 6, samples: 24 };
/** For how many seconds to either side of a force's worst sample it is sampled more closely, and how often. */
const fillIn = { time: 2, samples: 40 };

/**
 * Samples a channel over a span of time. Besides the even samples, it takes those at which peaks
 * lie: where the speed changes its law, and where the train meets the tightest, steepest or highest spot of a segment.
 */
export function* sampleChannel(run: Run, channel: Channel, span: Interval): Job<GraphSeries> {
  const times: number[] = [];
  const values: number[] = [];
  if (run.legs.length === 0) {
    return seriesOf(channel, times, values);
  }

  // One leg more, since the next departure is felt as jerk before it happens.
  const first = run.indexAt(span.min);
  const legs = Array.from({ length: run.indexAt(span.max) + 2 - first }, (_, i) => run.leg(first + i) ?? []).flat();
  const parts = legs.map((leg) => partWithin(leg, span));
  const movingTime = parts.reduce((sum, { min, max }) => sum + max - min, 0);

  // The run's very end is already the next departure.
  const wanted = [span.min, span.max - instant];
  for (const [i, leg] of legs.entries()) {
    const part = itemAt(parts, i);
    const count = Math.ceil((evenSamples * (part.max - part.min)) / (movingTime || 1));
    const all = [evenTimes(leg, part, count), breakTimes(leg, channel), peakTimes(run, leg, channel, part, count)];
    for (const times of all) {
      wanted.push(...times.filter((time) => time > span.min && time < span.max));
    }
    yield;
  }

  const reader = worstWagonReader(channel, run);
  // A step of the job must be long enough to outweigh a look at the clock, and a roll can take far longer than that.
  const samplesInStep = channel === channels.roll ? 1 : 128;
  const stride = channel === channels.roll ? rollStride(run, wanted.length, movingTime) : 1;
  const sorted = new Float64Array(wanted).sort();
  const last = sorted.length - 1;
  for (let i = 0; i < last + stride; i += stride) {
    const time = sorted[Math.min(i, last)] as number;
    const value = reader(time);
    // A level stretch, such as a cruise, needs only its two ends.
    if (value === values.at(-1) && value === values.at(-2)) {
      times[times.length - 1] = time;
    } else {
      times.push(time);
      values.push(value);
    }
    if ((i / stride + 1) % samplesInStep === 0) {
      yield;
    }
  }
  if (channel.perWagon && channel !== channels.roll) {
    fillInRoundWorst(times, values, channel, reader);
  }
  return seriesOf(channel, times, values);
}

/** A wagon feels the rail under both its ends, so its force can peak between the moments at which either meets the rail's peaks. */
function fillInRoundWorst(times: number[], values: number[], channel: Channel, read: (time: number) => number): void {
  const middle = times[values.indexOf(worstOf(channel, values))];
  for (let i = -fillIn.samples; middle !== undefined && i <= fillIn.samples; i++) {
    const time = middle + (fillIn.time * i) / fillIn.samples;
    const index = countWhile(times, (other, bound) => other < bound, time);
    if (index > 0 && index < times.length) {
      times.splice(index, 0, time);
      values.splice(index, 0, read(time));
    }
  }
}

/** Typed arrays come from the worker as one copy of memory. */
export function seriesOf(channel: Channel, times: readonly number[], values: readonly number[]): GraphSeries {
  return { channel, times: new Float64Array(times), values: new Float64Array(values) };
}

export function* sampleChannels(run: Run, graphed: readonly Channel[], span: Interval): Job<GraphSeries[]> {
  const series: GraphSeries[] = [];
  for (const channel of graphed) {
    series.push(yield* sampleChannel(run, channel, span));
  }
  return series;
}

function partWithin({ depart, arrive }: Leg, { min, max }: Interval): Interval {
  return { min: clamp(min, depart, arrive), max: clamp(max, depart, arrive) };
}

function evenTimes(leg: Leg, { min, max }: Interval, count: number): number[] {
  const from = progressAt(leg, min).covered;
  const to = progressAt(leg, max).covered;
  const times: number[] = [];
  for (let i = 0; i < count; i++) {
    times.push(min + ((max - min) * i) / count, timeAfter(leg, from + ((to - from) * (i + 0.5)) / count));
  }
  return times;
}

/** Each side of the departure, of the arrival, and of each change of phase between them. */
function breakTimes(leg: Leg, channel: Channel): number[] {
  const breaks = [...tableOf(leg.phases).map(({ startTime }) => leg.depart + startTime), leg.arrive];
  if (channel === channels.roll) {
    const { time, samples } = settling;
    return [leg.depart, ...Array.from({ length: samples + 1 }, (_, i) => leg.arrive + (time * i) / samples)];
  }
  return breaks.flatMap((time) =>
    shiftsOf(channel).flatMap((shift) => [time + shift - instant, time + shift + instant]),
  );
}

/** When the train meets the greatest of the rail's peaks in each of `count` even slices of a leg. */
function peakTimes({ train }: Run, leg: Leg, channel: Channel, { min, max }: Interval, count: number): number[] {
  // Whichever way the speed is changing, one of the train's two ends meets a corner the fastest.
  const lags = channel.perWagon ? [0, train.length] : [train.length / 2];

  const timesOf = (peaksOf: PeakFinder, lag: number) => {
    const greatest = new Map<number, Passing<Peak>>();
    for (const pass of passingsOn(train, leg, ({ curve }) => peaksOf(curve), { lag })) {
      const slice = Math.floor((count * (pass.time - min)) / (max - min));
      const isInPart = slice >= 0 && slice < count;
      if (isInPart && pass.place.size > (greatest.get(slice)?.place.size ?? Number.NEGATIVE_INFINITY)) {
        greatest.set(slice, pass);
      }
    }
    return [...greatest.values()].flatMap(({ time }) => shiftsOf(channel).map((shift) => time + shift));
  };
  return count === 0 ? [] : peakFindersOf(channel).flatMap((finder) => lags.flatMap((lag) => timesOf(finder, lag)));
}

/** How long after something happens a channel shows it. */
function shiftsOf(channel: Channel): number[] {
  return channel === channels.jerk ? [-jerkWindow / 2, jerkWindow / 2] : [0];
}

/** All the graphs of one run. They are worked out together, so that they always agree with its legs. */
export interface GraphData {
  readonly run: Run;
  readonly series: readonly GraphSeries[];
  /** The chart of all trains, which takes the place of the series. */
  readonly trains?: TrainChartData;
}

export function* graphDataOf(
  line: Line,
  axis: TimelineAxis,
  graphed: readonly Channel[],
  sampler: GraphSampler,
): Job<GraphData> {
  const { run, name, times } = axis;
  if (name === "trains") {
    return { run, series: [], trains: yield* trainChartDataOf(line, run, times) };
  }
  return { run, series: yield* sampler.sample(line, run, graphed, times) };
}
