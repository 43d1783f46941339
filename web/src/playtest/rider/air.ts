import type { Vec3 } from "../../core/document/records.generated";
import { add, flat, length, lerp, normalize, scale } from "../../core/math/vec";
import { clipped, type Slide } from "../physics/collider";
import { advanced, alongSlope, angleBetween, clampLength, raised } from "../physics/vectors";
import type { Rules } from "../world/movement-rules";
import type { Obstacle } from "../world/obstacle";
import { type Airborne, inputDirection, inputSpeed, type Step } from "./body";
import { floorAt } from "./floor";
import { grindIfOnRail } from "./grind";

/** A steep slope disables steering for this many seconds, which covers the gaps between contacts. */
const slipTime = 0.1;

/** Moves a rider through the air, or down a slope that is too steep to stand on. */
export function fly(step: Step, mode: Airborne): void {
  const { body, rules, seconds } = step;
  const hasControl = body.since.slope > slipTime || mode.isWedged;
  const steered = hasControl ? steer(step) : body.velocity;
  const { contacts } = moveAndLand(step, withGravity(steered, rules, seconds));

  const slopes = contacts.filter(({ normal }) => normal[2] > 0.05);
  mode.isWedged = slopes.length > 1 && Math.abs(body.velocity[2]) < (rules.fallAcceleration * seconds) / 10;
  if (slopes.length > 0 && body.mode === mode) {
    body.since.slope = 0;
  }
}

/** Takes a rider's velocity to a new one over a step, and lands them on any ground or grind rail that they meet. */
export function moveAndLand(step: Step, velocity: Vec3, drift: Vec3 = [0, 0, 0]): Slide<Obstacle> {
  const { body, collider, rules, seconds } = step;

  // The mean of the two velocities is exact under a steady pull, so an arc is the same at any frame rate.
  const slid = collider.slide(body.position, advanced(drift, lerp(body.velocity, velocity, 0.5), seconds));
  body.position = slid.position;
  body.velocity = velocity;
  if (slid.contacts.some((contact) => grindIfOnRail(contact, step))) {
    return slid;
  }

  const ground = slid.contacts.find(({ normal }) => normal[2] >= rules.minFloorNormalZ);
  const floor = ground && floorAt(ground, step);
  if (floor) {
    // Landing absorbs the vertical speed, so that it does not become a slide down the slope.
    body.position = ground.position;
    const walls = slid.normals.filter((normal) => normal[2] < rules.minFloorNormalZ);
    body.velocity = alongSlope(flat(clipped(flat(velocity), walls)), floor.normal);
    body.mode = { name: "walking", floor };
  } else {
    body.velocity = clipped(velocity, slid.normals);
  }
  return slid;
}

/** Gravity turns any velocity, but speeds none up past the top speed. */
export function withGravity(velocity: Vec3, { fallAcceleration, topSpeed }: Rules, seconds: number): Vec3 {
  return clampLength(raised(velocity, -fallAcceleration * seconds), Math.max(topSpeed, length(velocity)));
}

/** Steering turns a rider and can slow them, but never makes them faster than they could run. */
function steer(step: Step): Vec3 {
  const { body, rules, seconds } = step;
  const level = flat(body.velocity);
  const pushed = advanced(level, inputDirection(step), rules.walkAcceleration * rules.airControl * seconds);
  return raised(clampLength(pushed, Math.max(length(level), inputSpeed(step))), body.velocity[2]);
}

/**
 * The second jump redirects a set amount of speed to the input direction. All of it is kept when that is straight
 * ahead, and half when it is backwards, which brakes.
 */
export function jumpAgain(step: Step): void {
  const { body, rules } = step;
  const way = inputDirection(step);
  let level = flat(body.velocity);

  if (length(way) > 0) {
    const taken = Math.min(rules.doubleJumpShift, length(level));
    const given = taken * (1 - angleBetween(level, way) / 360);
    level = add(advanced(level, normalize(level), -taken), scale(way, given));
  }
  const rise = Math.max(body.velocity[2], 0);
  body.velocity = raised(level, Math.sqrt(rise ** 2 + 2 * rules.fallAcceleration * rules.doubleJumpHeight));
  body.hasSecondJump = false;
}
