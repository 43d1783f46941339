import type { Vec3 } from "../../core/document/records.generated";
import { minBy } from "../../core/math/list";
import { rotatedAboutZ, wrapDegrees, yawOf } from "../../core/math/rotation";
import { add, dot, flat, length, normalize, scale } from "../../core/math/vec";
import { skin } from "../physics/collider";
import type { Probe } from "../physics/shapes";
import { advanced, alongPlane, angleBetween, clampLength, raised } from "../physics/vectors";
import { moveAndLand } from "./air";
import { inputDirection, type Step, type WallRunning } from "./body";

/** The radius of the sphere that detects a wall, as a multiple of the capsule's. */
export const wallProbeScale = 1.6;
/** The most that a wall's normal may point up or down. */
const maxLean = 0.3;
/** In degrees. A wall that turns more than this within the capsule's radius has a corner, which a rider flies off. */
const maxWallTurn = 25;
/** The share of a velocity away from the wall that is turned along it. */
const stickiness = 0.8;
/** How fast a rider is drawn to the wall, in cm/s. */
const wallPullSpeed = 200;
/** Steering this squarely away from the wall lets go of it. */
const releaseThreshold = 0.75;

/** Starts a wall-run if there is a wall and the rules allow it. The caller checks that the rider is airborne. */
export function startWallRun(step: Step): void {
  const { body, rules } = step;
  const hasRested = body.since.wall >= rules.wallRunPause;
  const wall = rules.wallRun && hasRested ? wallBeside(step, body.position) : undefined;
  if (wall && mayRunAlong(wall.normal, step)) {
    body.mode = { name: "wallRunning", normal: wall.normal, seconds: 0 };
    body.hasSecondJump = true;
  }
}

export function runOnWall(step: Step, mode: WallRunning): void {
  const { body, rules, seconds } = step;
  const wall = wallBeside(step, body.position);
  const turn = wall ? wrapDegrees(yawOf(wall.normal) - yawOf(mode.normal)) : 0;
  mode.seconds += seconds;
  body.since.wall = 0;

  const isOver = !wall || !rules.wallRun || Math.abs(turn) > maxWallTurn || mode.seconds > rules.wallRunTime;
  if (!isOver) {
    // A round wall turns the rider with it, so that they flow round it with no steering.
    body.velocity = rotatedAboutZ(body.velocity, turn);
    body.yaw += turn;
    mode.normal = wall.normal;
  }
  if (isOver || !mayRunAlong(wall.normal, step)) {
    body.mode = { name: "airborne" };
    return;
  }

  body.velocity = velocityOnWall(wall.normal, body.velocity);
  const level = flat(body.velocity);
  const pushed = advanced(level, alongWall(inputDirection(step), wall.normal), rules.walkAcceleration * seconds);
  const running = clampLength(pushed, Math.max(length(level), rules.runSpeed));

  // Full gravity on the way up, or a jump at a wall would carry a rider over it.
  const fallAcceleration = rules.fallAcceleration * (body.velocity[2] > 0 ? 1 : rules.wallRunGravity);
  const drawnIn = scale(wall.normal, -Math.min(wall.gap - rules.radius - skin, wallPullSpeed * seconds));
  moveAndLand(step, raised(running, body.velocity[2] - fallAcceleration * seconds), drawnIn);
}

export function jumpOffWall({ body, rules }: Step, { normal }: WallRunning): void {
  body.velocity = raised(advanced(flat(body.velocity), normal, rules.walkSpeed), rules.jumpSpeed);
  body.mode = { name: "airborne" };
}

/** The nearest wall in the sphere round a rider's middle, with its normal made level. Wagons and rails are no walls. */
function wallBeside({ body, collider, rules }: Step, feet: Vec3): Probe | undefined {
  const middle = raised(feet, rules.height / 2);
  const near = collider.things
    .filter(({ wagon, rail, crate }) => !body.wagon && !wagon && !rail && !crate)
    .map(({ shape }) => shape(middle))
    .filter(({ gap, normal }) => gap <= wallProbeScale * rules.radius && Math.abs(normal[2]) <= maxLean);
  const wall = minBy(near, ({ gap }) => gap);
  return wall && { gap: wall.gap, normal: normalize(flat(wall.normal)) };
}

/** Checks the rider's speed, view and steering, and that the wall continues ahead. */
function mayRunAlong(normal: Vec3, step: Step): boolean {
  const { body, rules } = step;
  const travel = alongWall(body.velocity, normal);
  const isFastEnough = length(travel) >= rules.wallRunSpeed;
  const looksAlong = angleBetween(rotatedAboutZ([1, 0, 0], body.yaw), travel) <= rules.wallRunAngle;
  const holdsOn = dot(inputDirection(step), normal) < releaseThreshold;
  return isFastEnough && looksAlong && holdsOn && continues(normal, normalize(travel), step);
}

/** Without this check, the rider would swing round the end of a wall as if it were a thin pillar. */
function continues(normal: Vec3, way: Vec3, step: Step): boolean {
  const ahead = wallBeside(step, advanced(step.body.position, way, step.rules.radius));
  return ahead !== undefined && angleBetween(ahead.normal, normal) < maxWallTurn;
}

function alongWall(vector: Vec3, normal: Vec3): Vec3 {
  return alongPlane(flat(vector), normal);
}

/** What goes into the wall is lost. Most of what goes out from it is turned along it, and the rest is lost too. */
function velocityOnWall(normal: Vec3, velocity: Vec3): Vec3 {
  const along = alongWall(velocity, normal);
  const turnedAlong = stickiness * Math.max(dot(velocity, normal), 0);
  return add(scale(normalize(along), Math.hypot(length(along), turnedAlong)), [0, 0, velocity[2]]);
}
