// When a train passes the places on its rail.

import { countWhile, itemAt } from "../../core/math/list";
import type { Leg } from "../../core/ride/journey.generated";
import { timeAfter } from "../../core/ride/leg";
import type { BakedMarker } from "../../core/ride/track";
import type { Curve } from "../../core/spline/curve";
import type { Run } from "../../core/traffic/run";
import type { LiveTrain } from "../../sync/live-trains";
import { onTheMark } from "./constants.generated";

export interface RailPlace {
  readonly distance: number;
}

export interface Passing<P extends RailPlace> {
  readonly place: P;
  readonly time: number;
}

/**
 * The markers that the head crosses on a leg of a run, in that order. One that is
 * just where the head stops counts once: for the leg that arrives there, if there is one.
 */
export function markerPassings(run: Run, index: number): Passing<BakedMarker>[] {
  const { train, legs, leadIn, roundTrip } = run;
  const { track } = train;
  const leg = itemAt(legs, index);
  const isLap = roundTrip !== undefined && leadIn === 0 && track.curve.closed;
  const goesOn = index > 0 ? itemAt(legs, index - 1).direction === leg.direction : isLap;
  return passingsOn(track.curve, leg, track.markers, { skip: goesOn ? 2 * onTheMark : 0 });
}

/** Each time in a run that the train's middle passes a distance. */
export function timesAtDistance({ train, legs }: Run, distance: number): number[] {
  const lag = train.length / 2;
  const places = [{ distance }];
  return legs.flatMap((leg) => passingsOn(train.track.curve, leg, places, { lag })).map(({ time }) => time);
}

interface PassingOptions {
  /** How far behind the head the part of the train is that is watched. */
  readonly lag?: number;
  /** Places up to this far beyond the leg's ends count as passed at those ends. */
  readonly reach?: number;
  /** How much of the leg's start is left out. */
  readonly skip?: number;
}

/** Which of some places, sorted by distance, a train passes on a leg, in that order and each at most once. */
export function passingsOn<P extends RailPlace>(
  curve: Curve,
  leg: Leg,
  places: readonly P[],
  options: PassingOptions = {},
): Passing<P>[] {
  const { lag = 0, reach = 0, skip = 0 } = options;
  const { direction } = leg;
  const from = leg.from - direction * lag;
  const ends = [from + direction * skip, from + direction * leg.length];
  const low = Math.min(...ends) - reach - onTheMark;
  const high = Math.max(...ends) + reach + onTheMark;

  const isLoop = curve.closed && curve.length > 0;
  const firstLap = isLoop ? Math.floor(low / curve.length) : 0;
  const lastLap = isLoop ? Math.floor(high / curve.length) : 0;

  const passes: Passing<P>[] = [];
  for (let lap = firstLap; lap <= lastLap; lap++) {
    const lapStart = lap * curve.length;
    const first = countWhile(places, ({ distance }, bound) => distance < bound, low - lapStart);
    const end = countWhile(places, ({ distance }, bound) => distance <= bound, high - lapStart);
    for (const place of places.slice(first, end)) {
      passes.push({ place, time: timeAfter(leg, direction * (lapStart + place.distance - from)) });
    }
  }

  // A leg that goes right round a loop meets the place that it starts at twice.
  const inOrder = direction === 1 ? passes : passes.reverse();
  return inOrder.slice(0, places.length);
}

/** The marker that a train's head has last passed, if that was within so many seconds. */
export function justPassed({ train, journey }: LiveTrain, time: number, seconds: number): BakedMarker | undefined {
  const { curve, markers } = train.track;
  const recent = (journey.legs ?? []).filter(({ depart, arrive }) => depart <= time && arrive > time - seconds);
  const pass = recent.flatMap((leg) => passingsOn(curve, leg, markers)).findLast((passed) => passed.time <= time);
  return pass && pass.time > time - seconds ? pass.place : undefined;
}
