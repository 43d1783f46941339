// The values that can be graphed, and that the rail can be coloured by.

import type { Limits } from "../../core/document/records.generated";
import type { Unit, Units } from "../../core/format/units";
import { clamp } from "../../core/math/clamp";
import { length } from "../../core/math/vec";
import type { Curve } from "../../core/spline/curve";
import type { Run } from "../../core/traffic/run";
import { type ChannelReader, forceReader, jerkReader, railReader, rollReader, speedReader } from "./channel-readers";
import { bendAt, newBend } from "./curvature";

export interface Channel {
  readonly label: string;
  readonly help: string;
  readonly unit: Unit;
  /** Of its graph. */
  readonly color: string;
  /** The value of a train that stands on level, straight rail. The worst value is the furthest from it. */
  readonly rest: number;
  /** It swings to both sides of `rest`, and only its size matters to a limit. */
  readonly signed?: boolean;
  /** It differs from wagon to wagon. Other values are those at the train's middle. */
  readonly perWagon?: boolean;
  /** The least that a scale spans, so that rounding noise is not drawn as mountains. */
  readonly minSpan: number;
  /** Given if it belongs to the rail, and so needs no train. */
  readonly ofRail?: (curve: Curve, distance: number) => number;
  reader(run: Run): ChannelReader;
  limit?(limits: Limits): number;
  /** Given if the value is not shown as it is. */
  format?(value: number, units: Units): string;
}

/** A rail that is vertical has no grade, and is given this one, in per cent. */
const maxGrade = 10_000;
/** A curve of more than this radius, in cm, is called straight. */
const maxRadius = 10_000_000;

const bend = newBend();

function heightAt(curve: Curve, distance: number): number {
  return curve.positionAt(distance)[2];
}

function gradeAt(curve: Curve, distance: number): number {
  const [x, y, z] = bendAt(curve, distance, bend).tangent;
  return clamp((100 * z) / Math.hypot(x, y), -maxGrade, maxGrade);
}

function curvatureAt(curve: Curve, distance: number): number {
  return length(bendAt(curve, distance, bend).curvature);
}

const table = {
  speed: {
    label: "Speed",
    help: "Of the train",
    unit: "cm/s",
    color: "#38c4e0",
    rest: 0,
    minSpan: 100,
    reader: speedReader,
  },
  height: {
    label: "Height",
    help: "Of the rail",
    unit: "cm",
    color: "#c3cad6",
    rest: 0,
    minSpan: 200,
    ofRail: heightAt,
    reader: (run) => railReader(run, heightAt),
  },
  grade: {
    label: "Grade",
    help: "The rail's rise over its level run",
    unit: "%",
    color: "#c9a27e",
    rest: 0,
    signed: true,
    minSpan: 2,
    ofRail: gradeAt,
    reader: (run) => railReader(run, (curve, distance, direction) => direction * gradeAt(curve, distance)),
    limit: (limits) => limits.grade,
  },
  // A straight has no finite radius, so what is measured and drawn is the curvature.
  radius: {
    label: "Radius",
    help: "Of the rail. The tighter the curve, the higher its graph",
    unit: "cm",
    color: "#c6f76d",
    rest: 0,
    minSpan: 1 / 100_000,
    ofRail: curvatureAt,
    reader: (run) => railReader(run, curvatureAt),
    limit: (limits) => 1 / limits.radius,
    format: (curvature, units) => (curvature < 1 / maxRadius ? "straight" : units.format(1 / curvature, "cm", 0)),
  },
  lengthways: {
    label: "Lengthways",
    help: "The force along the cabin. Positive presses a rider back",
    unit: "g",
    color: "#7df0c8",
    rest: 0,
    signed: true,
    perWagon: true,
    minSpan: 0.05,
    reader: (run) => forceReader(run, "lengthways"),
    limit: (limits) => limits.longitudinalG,
  },
  sideways: {
    label: "Sideways",
    help: "The force across the cabin. Positive in a turn to the right",
    unit: "g",
    color: "#b39dff",
    rest: 0,
    signed: true,
    perWagon: true,
    minSpan: 0.05,
    reader: (run) => forceReader(run, "sideways"),
    limit: (limits) => limits.lateralG,
  },
  vertical: {
    label: "Vertical",
    help: "The force on the floor, which is 1 g at rest",
    unit: "g",
    color: "#8fb8ff",
    rest: 1,
    perWagon: true,
    minSpan: 0.1,
    reader: (run) => forceReader(run, "vertical"),
  },
  jerk: {
    label: "Jerk",
    help: "How far the force on a rider changes within a second",
    unit: "g/s",
    color: "#ff8ad8",
    rest: 0,
    perWagon: true,
    minSpan: 0.1,
    reader: jerkReader,
    limit: (limits) => limits.jerk,
  },
  roll: {
    label: "Roll",
    help: "The sway of the body, from the config's ride feel",
    unit: "°",
    color: "#e5dcc3",
    rest: 0,
    signed: true,
    perWagon: true,
    minSpan: 1,
    reader: rollReader,
  },
} satisfies Record<string, Channel>;

export type ChannelName = keyof typeof table;

export const channels: Readonly<Record<ChannelName, Channel>> = table;
export const channelNames = Object.keys(table) as readonly ChannelName[];

/** Whichever of two values is further from rest. NaN stands for none. */
export function worseOf({ rest }: Channel, a: number, b: number): number {
  return Number.isNaN(a) || Math.abs(b - rest) > Math.abs(a - rest) ? b : a;
}

/** The same for any number of values. */
export function worstOf(channel: Channel, values: Iterable<number>): number {
  let worst = Number.NaN;
  for (const value of values) {
    worst = worseOf(channel, worst, value);
  }
  return worst;
}

/** Reads a channel over a run, in whichever wagon has it worst at each time. */
export function worstWagonReader(channel: Channel, run: Run): (time: number) => number {
  const reader = channel.reader(run);
  const wagons = channel.perWagon ? run.train.record.wagons.length : 1;
  return (time) => {
    let worst = Number.NaN;
    for (let wagon = 0; wagon < wagons; wagon++) {
      worst = worseOf(channel, worst, reader(time, wagon));
    }
    return worst;
  };
}

export function formatValue(channel: Channel, value: number, units: Units): string {
  return channel.format?.(value, units) ?? units.format(value, channel.unit, channel.unit === "cm" ? 1 : undefined);
}
