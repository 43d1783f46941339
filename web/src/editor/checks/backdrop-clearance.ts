// The one check that the server leaves to the browser, which already holds the level's triangles.

import type { Backdrop, Wagon } from "../../core/document/records.generated";
import { radiansPerDegree, rotatedAboutZ } from "../../core/math/rotation";
import { add, cross, scale } from "../../core/math/vec";
import { newPose, poseBetween } from "../../core/ride/pose";
import type { RailSpan } from "../../core/ride/track";
import type { BakedTrain } from "../../core/ride/train";
import { wagonBodyOf } from "../../core/ride/wagon-body";
import type { Finding, TrainReport } from "../../sync/messages.generated";
import type { AssetGeometry, CollisionBox } from "../level/assets";
import { boxInBackdropSpace } from "../level/backdrop-transform";
import type { Job } from "../state/background-tasks";
import { contactTolerance, fineStep, joinGap } from "./constants.generated";

const maxPlaces = 100_000;
const rollStepDegrees = 10;

export interface Obstacle {
  readonly backdrop: Backdrop;
  readonly geometry: AssetGeometry;
}

/** A train, the rail that it covers, and how far it sways. */
export interface Sweep extends Omit<TrainReport, "id" | "gap"> {
  readonly train: BakedTrain;
}

/** Where the swaying bodies of some trains meet each of some backdrops. */
export function* findBackdropHits(sweeps: readonly Sweep[], obstacles: readonly Obstacle[]): Job<Finding[]> {
  const findings: Finding[] = [];
  for (const obstacle of obstacles) {
    for (const sweep of sweeps) {
      for (const span of yield* hitsOf(sweep, obstacle)) {
        addFinding(findings, sweep.train, obstacle.backdrop, span);
      }
    }
  }
  return findings;
}

/**
 * The spans of rail on which a wagon's middle is when it hits an obstacle. Those of different wagon shapes may
 * overlap.
 */
export function* hitsOf(sweep: Sweep, obstacle: Obstacle): Job<RailSpan[]> {
  const shapes = shapesOf(sweep);
  const step = Math.max(fineStep, ((sweep.to - sweep.from) * shapes.length) / maxPlaces);
  const hits: { from: number; length: number }[] = [];

  for (const { wagon, from, to } of shapes) {
    const steps = Math.max(Math.ceil((to - from) / step), 1);
    for (let i = 0; i <= steps; i++) {
      const middle = from + ((to - from) * i) / steps;
      const last = hits.at(-1);
      if (!collides(sweep, wagon, middle, obstacle)) {
        yield;
      } else if (last && middle >= last.from && middle - last.from - last.length <= joinGap + step) {
        last.length = Math.max(last.length, middle - last.from);
      } else {
        hits.push({ from: middle, length: 0 });
      }
    }
  }
  return hits;
}

/** Each shape of wagon in a train, and the distances between which the middles of such wagons go. */
function shapesOf({ train, from, to }: Sweep) {
  const shapes = new Map<string, { wagon: Wagon; from: number; to: number }>();
  for (const [i, wagon] of train.record.wagons.entries()) {
    const belowHighEnd = (train.setbacks[i] ?? 0) + wagon.length / 2;
    const own = train.track.curve.closed
      ? { from, to }
      : { from: from + train.length - belowHighEnd, to: to - belowHighEnd };
    const name = `${wagon.length} ${wagon.width} ${wagon.height}`;
    shapes.set(name, { wagon, from: own.from, to: shapes.get(name)?.to ?? own.to });
  }
  return [...shapes.values()];
}

const pose = newPose();

function collides({ train, sway }: Sweep, wagon: Wagon, middle: number, { backdrop, geometry }: Obstacle): boolean {
  const { hangOffset } = train.config;
  poseBetween(train.track.curve, middle - wagon.length / 2, middle + wagon.length / 2, hangOffset, pose);

  const steps = Math.ceil(sway / rollStepDegrees);
  for (let step = -steps; step <= steps; step++) {
    const roll = steps > 0 ? (sway * step) / steps : 0;
    if (geometry.intersects?.(boxInBackdropSpace(backdrop, collisionBoxOf(wagon, hangOffset, roll)))) {
      return true;
    }
  }
  return false;
}

/** The box of the wagon in `pose`. It is shrunk a little, so that touching is not a hit. */
function collisionBoxOf({ length, width, height }: Wagon, hangOffset: number, roll: number): CollisionBox {
  const { position, basis } = wagonBodyOf(pose, hangOffset, roll);
  const [forward, right, up] = basis;
  // A ground train rocks on its wheels. Its floor does not dip into what it stands on.
  const rocking = hangOffset === 0 ? (Math.abs(Math.sin(roll * radiansPerDegree)) * width) / 2 : 0;
  const lift = scale(cross(pose.forward, rotatedAboutZ([0, 1, 0], pose.yaw)), rocking);

  const half = (size: number) => Math.max(size / 2 - contactTolerance, contactTolerance / 10);
  return {
    center: add(add(position, scale(up, height / 2)), lift),
    halfAxes: [scale(forward, half(length)), scale(right, half(width)), scale(up, half(height))],
  };
}

/** Adds a finding for a span, merged with those that it touches from any wagon or train. */
function addFinding(findings: Finding[], train: BakedTrain, backdrop: Backdrop, span: RailSpan): void {
  const { id: track, curve } = train.track;
  const subject = `backdrop ${backdrop.id}`;
  let [from, to] = [span.from, span.from + span.length];

  const touches = (other: Finding) =>
    other.subject === subject && other.track === track && other.from <= to + joinGap && from <= other.to + joinGap;
  for (const other of findings.filter(touches)) {
    [from, to] = [Math.min(from, other.from), Math.max(to, other.to)];
    findings.splice(findings.indexOf(other), 1);
  }

  const at = (from + to) / 2;
  findings.push({
    rule: "clearance",
    severity: "error",
    id: `${subject} ${track} ${Math.round(from)} ${Math.round(to)}`,
    subject,
    track,
    from,
    to,
    at,
    position: curve.positionAt(at),
    train: train.id,
    message: `${train.record.name} hits ${backdrop.name}.`,
  });
}
