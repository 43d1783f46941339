import type { Units } from "../../../core/format/units";
import { clamp } from "../../../core/math/clamp";
import { itemAt } from "../../../core/math/list";
import { Chart, outlineByColumn, ticksIn } from "../../../editor/graphs/chart";
import { envelopeOf, isCrowded, legGroupsOf, minLegWidth } from "../../../editor/graphs/crowded-legs";
import type { GraphSeries } from "../../../editor/graphs/graph-samples";
import { clockTicks } from "../../../editor/graphs/time-ticks";
import type { TimelineAxis } from "../../../editor/graphs/timeline-axis";
import {
  cuesHeight,
  cuesTopOf,
  graphsTopOf,
  legsHeight,
  markersHeight,
  scaleHeight,
} from "../../../editor/graphs/timeline-rows";
import type { TimelineScrubber } from "../../../editor/graphs/timeline-scrubber";
import { extremesOf, valueRangeOf } from "../../../editor/graphs/value-range";
import type { Rectangle } from "../../../editor/labels/label-space";
import { channels } from "../../../editor/review/channels";
import { isOverLimit } from "../../../editor/review/color-scale";
import type { Editor } from "../../../editor/state/editor";
import type { Pixel } from "../../../editor/view/camera";
import type { Painter } from "../../../render/overlay/painter";
import { theme } from "../../../render/overlay/theme";
import { drawLegs } from "./draw-legs";
import { drawCueBars, drawMarkerPins } from "./draw-markers";
import { drawTrains } from "./draw-trains";

interface Sample extends Pixel {
  readonly value: number;
}

const colors = { grid: "#ffffff0d", rest: "#ffffff26", limit: `${theme.warning}90` };

// In pixels.
const graphMargin = 4;
const tickSpacing = 90;
const viewBarHeight = 4;

/** The legs, the graphs and their scale. The cursors move far more often, and are elements of their own over this. */
export function drawTimeline(painter: Painter, scrubber: TimelineScrubber, editor: Editor): void {
  const { review, units } = editor;
  const { width, height } = scrubber.size.value;
  const axis = scrubber.axis.value;
  const traces = review.graphData.value?.series ?? [];
  painter.context.clearRect(0, 0, width, height);
  if (!axis) {
    return;
  }

  const strip = (y: number, tall: number): Rectangle => ({ x: 0, y, width, height: tall });
  const top = graphsTopOf(axis.run);
  const graphs = strip(top, height - top - scaleHeight);

  drawScale(painter, axis, graphs, units);
  drawLegs(painter, axis, strip(0, legsHeight), review.playback.loop.value);
  const cuesTop = cuesTopOf(axis.run);
  if (cuesTop > legsHeight) {
    drawMarkerPins(painter, axis, strip(legsHeight, markersHeight));
  }
  if (top > cuesTop) {
    drawCueBars(painter, axis, strip(cuesTop, cuesHeight));
  }
  drawViewBar(painter, axis, strip(height - viewBarHeight, viewBarHeight));
  const trainChart = scrubber.trainChart.value;
  if (trainChart) {
    drawTrains(painter, trainChart, editor.line, scrubber.hoveredTrain.value);
  }
  const each = graphs.height / traces.length;
  const groups = isCrowded(axis, width) ? legGroupsOf(axis, width / minLegWidth) : undefined;
  for (const [i, trace] of traces.entries()) {
    const area = strip(top + i * each + graphMargin, each - 2 * graphMargin);
    drawGraph(painter, axis, groups ? envelopeOf(trace, groups) : [trace], area);
  }
}

function drawScale(painter: Painter, { name, view }: TimelineAxis, area: Rectangle, units: Units): void {
  const most = area.width / tickSpacing;
  const ticks =
    name === "distance"
      ? ticksIn(view, most).map((place) => ({ place, label: units.format(place, "cm", 3) }))
      : clockTicks(view, most).map(({ time, label }) => ({ place: time, label }));

  const chart = new Chart(area, view, { min: 0, max: 1 });
  for (const { place, label } of ticks) {
    const foot = chart.pixelOf(place, 0);
    const half = painter.textWidth(label) / 2;
    painter.path([foot, chart.pixelOf(place, 1)], { stroke: { color: colors.grid, width: 1 } });
    painter.text({ x: clamp(foot.x, half, area.width - half), y: foot.y + 9 }, label, { color: theme.quiet });
  }
}

/** Shows which part of the run is in view, unless all of it is. */
function drawViewBar(painter: Painter, { view, whole, showsAll }: TimelineAxis, area: Rectangle): void {
  if (!showsAll) {
    const share = (view.max - view.min) / whole.max;
    const thumb = { ...area, x: (area.width * view.min) / whole.max, width: Math.max(area.width * share, 4) };
    painter.box(area, 1, { fill: colors.grid });
    painter.box(thumb, 1, { fill: theme.quiet });
  }
}

/** One line, or the two of an envelope. */
function drawGraph(painter: Painter, axis: TimelineAxis, series: readonly GraphSeries[], area: Rectangle): void {
  const { channel } = itemAt(series, 0);
  const limit = channel.limit?.(axis.run.train.config.limits);
  const extremes = series.flatMap(({ values }) => Object.values(extremesOf(values) ?? {}));
  const scale = valueRangeOf(channel, extremesOf(extremes), limit);
  const chart = new Chart(area, axis.view, scale);
  const pixelOf = (place: number, value: number) => chart.pixelOf(place, clamp(value, scale.min, scale.max));
  const level = (value: number) => [pixelOf(axis.view.min, value), pixelOf(axis.view.max, value)] as const;

  const lines = series.map((each) => outlineByColumn(plotted(each, axis, chart)));
  const [upper = [], lower] = lines;
  const [restFrom, restTo] = level(channel === channels.height ? scale.min : channel.rest);
  const [first = restFrom, last = restTo] = [upper[0], upper.at(-1)];
  const floor = lower?.toReversed() ?? [last, first].map(({ x }) => ({ x, y: restFrom.y }));
  painter.path([restFrom, restTo], { stroke: { color: colors.rest, width: 1 } });
  painter.path([...upper, ...floor], { fill: `${channel.color}1f` });
  for (const line of lines) {
    painter.path(line, { stroke: { color: channel.color, width: 1.5 } });
  }

  if (limit !== undefined && limit <= scale.max) {
    for (const bound of channel.signed ? [limit, -limit] : [limit]) {
      painter.path(level(bound), { stroke: { color: colors.limit, width: 1, dash: [3, 4] } });
    }
    const breaches = lines.flatMap((line) => breachesOf(line, limit));
    painter.paths(breaches, { stroke: { color: theme.warning, width: 2.5, round: true } });
  }
}

function plotted({ times, values }: GraphSeries, axis: TimelineAxis, chart: Chart): Sample[] {
  const { min, max } = chart.up;
  const samples: Sample[] = [];
  for (let i = 0; i < times.length; i++) {
    const value = values[i] as number;
    samples.push({ x: chart.xOf(axis.placeOf(times[i] as number)), y: chart.yOf(clamp(value, min, max)), value });
  }
  return samples;
}

/** The unbroken runs of samples that are over a limit. Each holds its first twice, so that a run of one is drawn as a dot. */
function breachesOf(samples: readonly Sample[], limit: number): Sample[][] {
  const breaches: Sample[][] = [];
  let breach: Sample[] | undefined;
  for (const sample of samples) {
    if (!isOverLimit(limit, sample.value)) {
      breach = undefined;
    } else if (breach) {
      breach.push(sample);
    } else {
      breach = [sample, sample];
      breaches.push(breach);
    }
  }
  return breaches;
}
