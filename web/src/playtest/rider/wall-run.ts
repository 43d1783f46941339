import type { Vec3 } from "../../core/document/records.generated";
import { minBy } from "../../core/math/list";
import { rotatedAboutZ, wrapDegrees } from "../../core/math/rotation";
import { add, dot, length, normalize, scale } from "../../core/math/vec";
import { skin } from "../physics/collider";
import type { Probe } from "../physics/shapes";
import { advanced, alongPlane, angleBetween, capped, flat, raised, yawOf } from "../physics/vectors";
import { glide } from "./air";
import type { Step, WallRunning } from "./body";
import { wishedWay } from "./wish";

/** The radius of the sphere that feels for a wall, as a multiple of the capsule's. */
export const wallFeel = 1.6;
/** The most that a wall's normal may point up or down. */
const mostLean = 0.3;
/** In degrees. A wall that turns more than this within the capsule's radius has a corner, which a rider flies off. */
const sharpestTurn = 25;
/** The share of a velocity away from the wall that is turned along it. */
const stickiness = 0.8;
/** How fast a rider is drawn to the wall, in cm/s. */
const cling = 200;
/** Steering this squarely away from the wall lets go of it. */
const letGo = 0.75;

/** Starts a run if the five rules allow it. The first, that the rider is airborne, is the caller's to check. */
export function startWallRun(step: Step): void {
  const { body, rules } = step;
  const hasRested = body.since.wall >= rules.wallRunPause;
  const wall = rules.wallRun && hasRested ? wallBeside(step, body.position) : undefined;
  if (wall && mayRunAlong(wall.normal, step)) {
    body.gait = { name: "wallRunning", normal: wall.normal, seconds: 0 };
    body.hasSecondJump = true;
  }
}

export function runOnWall(step: Step, gait: WallRunning): void {
  const { body, rules, seconds } = step;
  const wall = wallBeside(step, body.position);
  const turn = wall ? wrapDegrees(yawOf(wall.normal) - yawOf(gait.normal)) : 0;
  gait.seconds += seconds;
  body.since.wall = 0;

  const isOver = !wall || !rules.wallRun || Math.abs(turn) > sharpestTurn || gait.seconds > rules.wallRunTime;
  if (!isOver) {
    // A round wall turns the rider with it, so that they flow round it with no steering.
    body.velocity = rotatedAboutZ(body.velocity, turn);
    body.yaw += turn;
    gait.normal = wall.normal;
  }
  if (isOver || !mayRunAlong(wall.normal, step)) {
    body.gait = { name: "airborne" };
    return;
  }

  body.velocity = stuckTo(wall.normal, body.velocity);
  const level = flat(body.velocity);
  const pushed = advanced(level, alongWall(wishedWay(step), wall.normal), rules.grip * seconds);
  const running = capped(pushed, Math.max(length(level), rules.runSpeed));

  // Full gravity on the way up, or a jump at a wall would carry a rider over it.
  const pull = rules.pull * (body.velocity[2] > 0 ? 1 : rules.wallRunGravity);
  const drawnIn = scale(wall.normal, -Math.min(wall.gap - rules.radius - skin, cling * seconds));
  glide(step, raised(running, body.velocity[2] - pull * seconds), drawnIn);
}

export function jumpOffWall({ body, rules }: Step, { normal }: WallRunning): void {
  body.velocity = raised(advanced(flat(body.velocity), normal, rules.walkSpeed), rules.jumpSpeed);
  body.gait = { name: "airborne" };
}

/** The nearest wall in the sphere round a rider's middle, with its normal made level. Wagons and rails are no walls. */
function wallBeside({ body, collider, rules }: Step, feet: Vec3): Probe | undefined {
  const middle = raised(feet, rules.height / 2);
  const near = collider.things
    .filter(({ car, rail, crate }) => !body.car && !car && !rail && !crate)
    .map(({ shape }) => shape(middle))
    .filter(({ gap, normal }) => gap <= wallFeel * rules.radius && Math.abs(normal[2]) <= mostLean);
  const wall = minBy(near, ({ gap }) => gap);
  return wall && { gap: wall.gap, normal: normalize(flat(wall.normal)) };
}

/** The rules of speed and of view, and what else ends a run. */
function mayRunAlong(normal: Vec3, step: Step): boolean {
  const { body, rules } = step;
  const travel = alongWall(body.velocity, normal);
  const isFastEnough = length(travel) >= rules.wallRunSpeed;
  const looksAlong = angleBetween(rotatedAboutZ([1, 0, 0], body.yaw), travel) <= rules.wallRunAngle;
  const holdsOn = dot(wishedWay(step), normal) < letGo;
  return isFastEnough && looksAlong && holdsOn && goesOn(normal, normalize(travel), step);
}

/** To a sphere, the end of a wall is a very thin pillar, which it would swing round. */
function goesOn(normal: Vec3, way: Vec3, step: Step): boolean {
  const ahead = wallBeside(step, advanced(step.body.position, way, step.rules.radius));
  return ahead !== undefined && angleBetween(ahead.normal, normal) < sharpestTurn;
}

function alongWall(vector: Vec3, normal: Vec3): Vec3 {
  return alongPlane(flat(vector), normal);
}

/** What goes into the wall is lost. Most of what goes out from it is turned along it, and the rest is lost too. */
function stuckTo(normal: Vec3, velocity: Vec3): Vec3 {
  const along = alongWall(velocity, normal);
  const turnedAlong = stickiness * Math.max(dot(velocity, normal), 0);
  return add(scale(normalize(along), Math.hypot(length(along), turnedAlong)), [0, 0, velocity[2]]);
}
