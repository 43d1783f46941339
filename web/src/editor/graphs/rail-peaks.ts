// The spots of a rail at which a graph can peak. Samples that include them do not step over a tight corner or a short hump.

import { clamp } from "../../core/math/clamp";
import type { Curve } from "../../core/spline/curve";
import type { Segment } from "../../core/spline/segment";
import { type Channel, channels } from "../review/channels";
import { curvatureOf } from "../review/curvature";

/** The spot of a segment at which a measure is greatest. */
export interface Peak {
  readonly distance: number;
  readonly size: number;
}

/** It gives one for each segment, sorted by distance. */
export type PeakFinder = (curve: Curve) => readonly Peak[];

type Measure = (segment: Segment, t: number) => number;

const probes = 8;
/** Each halves the step about the best probe. */
const refinements = 4;
/** Probes keep just inside a segment's ends, where curvature can jump. */
const inset = 1e-4;

const tightest = finderOf(curvatureOf);
const steepest = finderOf((segment, t) => {
  const [x, y, z] = segment.velocityAt(t);
  return Math.abs(Math.atan2(z, Math.hypot(x, y)));
});
const highest = finderOf((segment, t) => segment.positionAt(t)[2]);
const lowest = finderOf((segment, t) => -segment.positionAt(t)[2]);

export function peakFindersOf(channel: Channel): PeakFinder[] {
  switch (channel) {
    case channels.speed:
    case channels.roll:
      return [];
    case channels.height:
      return [highest, lowest];
    case channels.grade:
      return [steepest];
    case channels.lengthways:
      return [tightest, steepest];
    default:
      return [tightest];
  }
}

function finderOf(measure: Measure): PeakFinder {
  const ofSegments = new WeakMap<Segment, Peak>();
  const ofCurves = new WeakMap<Curve, readonly Peak[]>();
  const onCurve = (curve: Curve, segment: Segment, index: number): Peak => {
    const peak = ofSegments.get(segment) ?? peakOf(segment, measure);
    ofSegments.set(segment, peak);
    return { distance: curve.knotDistance(index) + peak.distance, size: peak.size };
  };
  return (curve) => {
    const peaks = ofCurves.get(curve) ?? curve.segments.map((segment, i) => onCurve(curve, segment, i));
    ofCurves.set(curve, peaks);
    return peaks;
  };
}

function peakOf(segment: Segment, measure: Measure): Peak {
  let best = { t: 0.5, size: measure(segment, 0.5) };
  const probe = (wanted: number) => {
    const t = clamp(wanted, inset, 1 - inset);
    const size = measure(segment, t);
    best = size > best.size ? { t, size } : best;
  };
  for (let i = 0; i <= probes; i++) {
    probe(i / probes);
  }
  for (let i = 1; i <= refinements; i++) {
    const [{ t }, step] = [best, 1 / probes / 2 ** i];
    probe(t - step);
    probe(t + step);
  }
  return { distance: segment.distanceAt(best.t), size: best.size };
}
