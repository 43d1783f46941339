import type { Vec3 } from "../../core/document/records.generated";
import { distance, dot, length, normalize, scale, sub } from "../../core/math/vec";
import { isGrindRail } from "../../core/ride/grind";
import { Collider } from "../physics/collider";
import { advanced, flat, raised } from "../physics/vectors";
import { inWorld } from "../world/car";
import type { World } from "../world/world";
import { setBase } from "./base";
import type { Body, Homing, Perch, Step } from "./body";
import { followEdits, frameOn, startGrind } from "./grind";

/** The nearest spot on a grind rail that a jump would now fly to: in range, in sight, and not behind. */
export function homingTarget(body: Body, world: World): Perch | undefined {
  const { rules } = world;
  if (!rules.grind || !rules.homing || body.gait.name !== "airborne" || body.car?.holds(body.position)) {
    return undefined;
  }

  const middle = inWorld(body.middle(rules));
  const facing = normalize(flat(body.gaze));
  return world.line.tracks
    .filter((track) => isGrindRail(track) && track.curve.length > 0 && track.id !== body.lastRail)
    .map((track) => ({ track, distance: track.curve.nearest(middle) }))
    .map((perch) => ({ perch, offset: sub(frameOn(perch).position, middle) }))
    .filter(({ offset }) => length(offset) <= rules.homingRange && dot(offset, facing) >= -rules.radius)
    .sort((a, b) => length(a.offset) - length(b.offset))
    .find(({ perch }) => isInSight(perch, middle, world))?.perch;
}

export function startHoming({ body }: Step, perch: Perch): void {
  setBase(body, undefined);
  body.gait = { name: "homing", ...perch };
}

/** Flies a rider's middle straight to where it will be on the rail. */
export function home(step: Step, gait: Homing): void {
  const { body, rules, world, seconds } = step;
  const middle = body.middle(rules).position;
  if (!rules.grind || !rules.homing || !followEdits(gait, world)) {
    body.gait = { name: "airborne" };
    return;
  }

  const goal = middleOn(gait, world);
  const stride = rules.homingSpeed * seconds;
  if (distance(middle, goal) <= stride) {
    startGrind(step, gait, true);
    return;
  }
  body.velocity = scale(normalize(sub(goal, middle)), rules.homingSpeed);
  body.position = raised(advanced(middle, body.velocity, seconds), -rules.height / 2);
}

function middleOn(perch: Perch, { rules }: World): Vec3 {
  const { position, up } = frameOn(perch);
  return advanced(position, up, rules.height / 2);
}

/** The flight itself does not collide, so its way must be clear before it starts. */
function isInSight(perch: Perch, from: Vec3, world: World): boolean {
  const way = sub(middleOn(perch, world), from);
  const halfway = { car: undefined, position: advanced(from, way, 0.5) };
  const radius = world.rules.radius / 2;
  const obstacles = world.around(halfway, length(way) / 2 + radius).filter(({ rail }) => rail?.id !== perch.track.id);
  return !new Collider({ radius, height: 2 * radius }, obstacles).sweep(raised(from, -radius), way).contact;
}
