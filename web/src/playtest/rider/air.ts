import type { Vec3 } from "../../core/document/records.generated";
import { add, length, lerp, normalize, scale } from "../../core/math/vec";
import { clipped, type Slide } from "../physics/collider";
import { advanced, angleBetween, capped, flat, laidOn, raised } from "../physics/vectors";
import type { Obstacle } from "../world/obstacle";
import type { Rules } from "../world/rules";
import type { Airborne, Step } from "./body";
import { footingAt } from "./footing";
import { mountRailAt } from "./grind";
import { wishedSpeed, wishedWay } from "./wish";

/** The seconds for which a steep slope takes away control. It bridges the gaps between touches. */
const slipTime = 0.1;

/** Moves a rider through the air, or down a slope that is too steep to stand on. */
export function fly(step: Step, gait: Airborne): void {
  const { body, rules, seconds } = step;
  const hasControl = body.since.slope > slipTime || gait.isWedged;
  const steered = hasControl ? steer(step) : body.velocity;
  const { contacts } = glide(step, pulled(steered, rules, seconds));

  const slopes = contacts.filter(({ normal }) => normal[2] > 0.05);
  gait.isWedged = slopes.length > 1 && Math.abs(body.velocity[2]) < (rules.pull * seconds) / 10;
  if (slopes.length > 0 && body.gait === gait) {
    body.since.slope = 0;
  }
}

/** Takes a rider's velocity to a new one over a step, and lands them on any ground or grind rail that they meet. */
export function glide(step: Step, velocity: Vec3, drift: Vec3 = [0, 0, 0]): Slide<Obstacle> {
  const { body, collider, rules, seconds } = step;

  // The mean of the two velocities is exact under a steady pull, so an arc is the same at any frame rate.
  const slid = collider.slide(body.position, advanced(drift, lerp(body.velocity, velocity, 0.5), seconds));
  body.position = slid.position;
  body.velocity = velocity;
  if (slid.contacts.some((contact) => mountRailAt(contact, step))) {
    return slid;
  }

  const ground = slid.contacts.find(({ normal }) => normal[2] >= rules.flatEnough);
  const footing = ground && footingAt(ground, step);
  if (footing) {
    // The fall is spent on the ground, and not turned into a slide down it.
    body.position = ground.position;
    const walls = slid.normals.filter((normal) => normal[2] < rules.flatEnough);
    body.velocity = laidOn(flat(clipped(flat(velocity), walls)), footing.normal);
    body.gait = { name: "walking", footing };
  } else {
    body.velocity = clipped(velocity, slid.normals);
  }
  return slid;
}

/** Gravity turns any velocity, but speeds none up past the top speed. */
export function pulled(velocity: Vec3, { pull, topSpeed }: Rules, seconds: number): Vec3 {
  return capped(raised(velocity, -pull * seconds), Math.max(topSpeed, length(velocity)));
}

/** Steering turns a rider and can slow them, but never makes them faster than they could run. */
function steer(step: Step): Vec3 {
  const { body, rules, seconds } = step;
  const level = flat(body.velocity);
  const pushed = advanced(level, wishedWay(step), rules.grip * rules.airControl * seconds);
  return raised(capped(pushed, Math.max(length(level), wishedSpeed(step))), body.velocity[2]);
}

/**
 * The second jump takes a set amount of speed and gives it back along the way that is held.
 * Straight ahead that is all of it, so nothing changes; backwards it is half, so it brakes.
 */
export function jumpAgain(step: Step): void {
  const { body, rules } = step;
  const way = wishedWay(step);
  let level = flat(body.velocity);

  if (length(way) > 0) {
    const taken = Math.min(rules.doubleJumpShift, length(level));
    const given = taken * (1 - angleBetween(level, way) / 360);
    level = add(advanced(level, normalize(level), -taken), scale(way, given));
  }
  const rise = Math.max(body.velocity[2], 0);
  body.velocity = raised(level, Math.sqrt(rise ** 2 + 2 * rules.pull * rules.doubleJumpHeight));
  body.hasSecondJump = false;
}
