import { itemAt } from "../math/list";
import { constantRate } from "./constants.generated";
import type { Phase } from "./journey.generated";
import type { Target } from "./mark";
import { Ramp } from "./ramp";
import { type Limit, lowestOf, newLimit } from "./speed-limit";
import { type Piece, steady } from "./speed-limit-piece";
import type { BakedZone } from "./track";
import type { BakedTrain, Direction } from "./train";

/** All that decides the speed along one leg. */
interface Profile {
  readonly train: BakedTrain;
  /** The head at the start. */
  readonly from: number;
  readonly direction: Direction;
  readonly length: number;
  readonly cruise: number;
  /** 0, except on a leg that was planned again after an edit. */
  readonly startSpeed: number;
  readonly topSpeed: number;
}

/** Works out the speed along a leg, as the lowest of its limits. */
export function planPhases(
  train: BakedTrain,
  { station, from, direction, length }: Target,
  startSpeed: number,
): Phase[] {
  const cruise = Math.max(station.record.legSpeed ?? train.config.maxSpeed, train.config.minApproachSpeed);
  const topSpeed = Math.max(cruise, startSpeed);
  const profile: Profile = { train, from, direction, length, cruise, startSpeed, topSpeed };

  const zones = train.track.zones.flatMap((zone) => zoneLimits(profile, zone));
  const lowest = lowestOf([launch(profile), braking(profile), ...zones]);
  return lowest.map(({ start, end, from, to, exponent }) => ({ length: end - start, from, to, exponent }));
}

/** Holds the train to the pieces of a ramp, but not under the speed floor. */
function rampLimit({ train, length, topSpeed }: Profile, pieces: readonly Piece[]): Limit {
  return newLimit(length, train.config.minApproachSpeed, topSpeed, pieces);
}

/** Takes the train from its start speed to cruise speed, and holds it there. */
function launch(profile: Profile): Limit {
  const pieces = toCruise(profile);
  const last = itemAt(pieces, pieces.length - 1);
  return rampLimit(profile, [...pieces, steady(last.end, profile.length, profile.cruise)]);
}

function toCruise({ train: { config }, cruise, startSpeed }: Profile): Piece[] {
  if (startSpeed > cruise) {
    return [{ start: 0, end: config.startSlowingDistance, from: startSpeed, to: cruise, exponent: constantRate }];
  }
  const ramp = new Ramp(config.useCurves, config.accelCurve, config.accelExponent);
  const entry = ramp.lowestAlpha(startSpeed / cruise, 0);
  return ramp.pieces(-entry * config.accelDistance, config.accelDistance, cruise);
}

/** Brings the train to the mark, over less than the config's distance if it is already too fast for that. */
function braking(profile: Profile): Limit {
  const { length, startSpeed } = profile;
  const { config } = profile.train;
  const ramp = new Ramp(config.useCurves, config.decelCurve, config.decelExponent);
  let reach = config.startSlowingDistance;

  // With no room to fall to cruise speed first, brake from the start speed itself.
  const top = length < 2 * reach ? profile.topSpeed : profile.cruise;
  if (startSpeed > config.minApproachSpeed && length < reach) {
    reach = length / ramp.lowestAlpha(startSpeed / top, length / reach);
  }
  return rampLimit(profile, ramp.pieces(length, -reach, top));
}

/** A zone's limit for each time that the leg can feel it. */
function zoneLimits(profile: Profile, { record, start }: BakedZone): Limit[] {
  const { train, from, direction } = profile;
  if (record.speed >= profile.topSpeed) {
    return [];
  }

  const nearEdge = direction === 1 ? start : start + record.length;
  const ahead = direction * (nearEdge - from);
  const inside = record.length + train.length;

  const { curve } = train.track;
  const entries = curve.closed ? [-1, 0, 1].map((lap) => curve.normalize(ahead) + lap * curve.length) : [ahead];
  return entries.flatMap((enter) => zoneLimit(profile, enter, enter + inside, record.speed));
}

/** For a zone that the head enters, and the tail leaves, at two distances along the leg. Out of reach, it has none. */
function zoneLimit(profile: Profile, enter: number, leave: number, speed: number): Limit[] {
  const { cruise, startSpeed, topSpeed } = profile;
  const { config } = profile.train;
  const squaresToShed = topSpeed * topSpeed - speed * speed;

  // Rates are changes in speed² per centimetre.
  const neededRate = enter > 0 ? (startSpeed * startSpeed - speed * speed) / enter : 0;
  const brakeRate = Math.max((cruise * cruise) / config.startSlowingDistance, neededRate);
  const accelRate = (cruise * cruise) / config.accelDistance;

  const start = enter - squaresToShed / brakeRate;
  const end = leave + squaresToShed / accelRate;
  if (start >= profile.length || end <= 0) {
    return [];
  }

  // The speed floor is for the ramps. A zone may be slower, and only its own speed bounds it.
  const limit = newLimit(profile.length, speed, topSpeed, [
    { start, end: enter, from: topSpeed, to: speed, exponent: constantRate },
    steady(enter, leave, speed),
    { start: leave, end, from: speed, to: topSpeed, exponent: constantRate },
  ]);
  return [limit];
}
