// A grind rail's frame. It is the twin of editor/ride/frames.go, and docs/ride-rules.md states the rule.

import type { Point, Vec3 } from "../document/records.generated";
import { itemAt } from "../math/list";
import { radiansPerDegree } from "../math/rotation";
import { add, cross, dot, length, normalize, scale, sub } from "../math/vec";
import type { Curve } from "../spline/curve";
import type { Segment } from "../spline/segment";
import { minDirectionSpeed, probe, reversal, stepsPerSegment } from "./constants.generated";
import type { BakedTrack } from "./track";

/** Two unit vectors at a right angle. The rail's right is `cross(up, forward)`. */
interface Bearing {
  readonly forward: Vec3;
  readonly up: Vec3;
}

export interface RailFrame extends Bearing {
  readonly position: Vec3;
}

/** Frames along a rail that do not twist about it, except as its points' rolls say. It never changes. */
export class RailFrames {
  /** Unrolled, at even steps of each segment's parameter, with both of its ends. */
  private readonly bearings: Bearing[] = [];
  private readonly start: Bearing;
  /** In radians per centimetre: what makes a loop's end meet its start. */
  private readonly twist: number = 0;

  constructor(
    readonly curve: Curve,
    /** In degrees, for each point. */
    private readonly rolls: readonly number[],
  ) {
    this.start = firstBearing(curve);

    let bearing = this.start;
    for (const segment of curve.segments) {
      for (let step = 0; step <= stepsPerSegment; step++) {
        bearing = transported(bearing, directionAt(segment, step / stepsPerSegment));
        this.bearings.push(bearing);
      }
    }

    if (curve.closed && curve.length > 0) {
      this.twist = rollBetween(transported(bearing, this.start.forward), this.start) / curve.length;
    }
  }

  /** The frame at a distance, which it clamps to the rail's ends or wraps round a loop. */
  at(distance: number): RailFrame {
    if (this.curve.segments.length === 0) {
      const roll = (this.rolls[0] ?? 0) * radiansPerDegree;
      return { position: this.curve.positionAt(0), forward: this.start.forward, up: rolledUp(this.start, roll) };
    }
    const { segment, t } = this.curve.placeAt(distance);
    return this.onSegment(segment, t);
  }

  /** The frame at a segment's parameter. Unlike a distance, that tells the two sides of a corner apart. */
  onSegment(index: number, t: number): RailFrame {
    const segment = itemAt(this.curve.segments, index);
    const before = itemAt(this.bearings, index * (stepsPerSegment + 1) + Math.floor(t * stepsPerSegment));
    const bearing = transported(before, directionAt(segment, t));

    const distance = this.curve.knotDistance(index) + segment.distanceAt(t);
    const roll = this.rollAt(index, t) * radiansPerDegree + this.twist * distance;
    return { position: segment.positionAt(t), forward: bearing.forward, up: rolledUp(bearing, roll) };
  }

  hasRollsOf(points: readonly Point[]): boolean {
    return points.length === this.rolls.length && points.every(({ roll }, i) => roll === this.rolls[i]);
  }

  private rollAt(segment: number, t: number): number {
    const from = itemAt(this.rolls, segment);
    const change = itemAt(this.rolls, (segment + 1) % this.rolls.length) - from;
    const crossesSeam = segment === this.rolls.length - 1;
    const wholeTurns = crossesSeam ? Math.floor(change / 360 + 0.5) : 0;
    return from + (change - 360 * wholeTurns) * t * t * (3 - 2 * t);
  }
}

const framesByCurve = new WeakMap<Curve, { points: readonly Point[]; frames: RailFrames }>();

/** A track's frames, which are the same object for as long as its curve and its rolls are the same. */
export function framesOf({ curve, record: { points } }: BakedTrack): RailFrames {
  const known = framesByCurve.get(curve);
  if (known?.points === points) {
    return known.frames;
  }

  const rolls = points.map(({ roll }) => roll);
  const frames = known?.frames.hasRollsOf(points) ? known.frames : new RailFrames(curve, rolls);
  framesByCurve.set(curve, { points, frames });
  return frames;
}

/** As upright as it can be. A rail that starts vertical has its back to where it first leans. */
function firstBearing(curve: Curve): Bearing {
  const moving = curve.segments.find((segment) => directionAt(segment, 0));
  const forward = (moving && directionAt(moving, 0)) ?? [1, 0, 0];
  const right = cross([0, 0, 1], curve.headingAt(0));
  return { forward, up: normalize(cross(forward, right)) };
}

function directionAt(segment: Segment, t: number): Vec3 | undefined {
  let velocity = segment.velocityAt(t);
  if (length(velocity) < minDirectionSpeed) {
    velocity = segment.velocityAt(t + probe <= 1 ? t + probe : t - probe);
  }
  return length(velocity) < minDirectionSpeed ? undefined : normalize(velocity);
}

/** Turns a bearing to face a new way, by the least rotation that does so. Where the rail doubles back, up stays. */
function transported(bearing: Bearing, forward: Vec3 | undefined): Bearing {
  if (!forward) {
    return bearing;
  }
  const alignment = 1 + dot(bearing.forward, forward);
  const lean = alignment < reversal ? 0 : dot(bearing.up, forward) / alignment;
  const up = sub(bearing.up, scale(add(bearing.forward, forward), lean));

  // Rounding errors would otherwise add up along the rail.
  return { forward, up: normalize(sub(up, scale(forward, dot(up, forward)))) };
}

function rolledUp({ forward, up }: Bearing, radians: number): Vec3 {
  return add(scale(up, Math.cos(radians)), scale(cross(up, forward), Math.sin(radians)));
}

/** The roll, in radians, that takes one bearing to another that faces the same way. */
function rollBetween(from: Bearing, to: Bearing): number {
  return Math.atan2(dot(to.up, cross(from.up, from.forward)), dot(to.up, from.up));
}
