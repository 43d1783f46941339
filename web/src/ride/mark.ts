import { compareIds } from "./list";
import type { BakedStation } from "./track";
import type { BakedTrain, Direction } from "./train";

/** How far ahead, in cm, a mark must be to count as ahead. */
export const leastLeg = 1;
/** How near, in cm, two marks must be to count as one. */
const sharedMark = 0.01;
/** Hides rounding when two stations are compared for nearness to a mark. */
const equallyNear = 1e-6;

/** A station, and how far ahead its mark is. */
export interface Target {
  readonly station: BakedStation;
  readonly ahead: number;
}

/** Measures a head in the direction of travel, so that ahead is always higher. */
export function along({ track }: BakedTrain, head: number, direction: Direction): number {
  return track.curve.closed ? track.curve.normalize(direction * head) : direction * head;
}

/**
 * Finds the nearest mark ahead of a head. A drag bakes a train again for every leg
 * that it plans, so one pass over the stations costs less than sorting their marks.
 */
export function nextStop(train: BakedTrain, head: number, direction: Direction): Target | undefined {
  const { curve, stations } = train.track;
  const from = along(train, head, direction);

  const targets: Target[] = [];
  let nearest = Infinity;
  for (const station of stations) {
    let mark = along(train, train.markOf(station, direction), direction);
    // From just under the seam, the next mark can be two laps on.
    for (let laps = 0; curve.closed && laps < 2 && mark <= from + leastLeg; laps++) {
      mark += curve.length;
    }
    if (station.record.stop !== "pass" && mark > from + leastLeg) {
      targets.push({ station, ahead: mark - from });
      nearest = Math.min(nearest, mark - from);
    }
  }

  let best: Target | undefined;
  for (const target of targets) {
    const shares = target.ahead <= nearest + sharedMark;
    if (shares && (!best || winsSharedMark(train, direction, target.station, best.station))) {
      best = target;
    }
  }
  return best;
}

function winsSharedMark(train: BakedTrain, direction: Direction, challenger: BakedStation, holder: BakedStation) {
  const lead = gapToOwnMark(train, holder, direction) - gapToOwnMark(train, challenger, direction);
  return Math.abs(lead) > equallyNear ? lead > 0 : compareIds(challenger.record.id, holder.record.id) < 0;
}

function gapToOwnMark(train: BakedTrain, station: BakedStation, direction: Direction): number {
  const { curve } = train.track;
  const gap = Math.abs(train.markOf(station, direction) - station.distance);
  return curve.closed ? Math.min(gap, curve.length - gap) : gap;
}
