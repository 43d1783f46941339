import { vectorIn } from "../physics/frame";
import { laidOn } from "../physics/vectors";
import { type Car, frameOf, seenFrom } from "../world/car";
import { transferred } from "../world/transfer";
import type { World } from "../world/world";
import type { Body } from "./body";

/** The wagon that a rider should move with: the one that they are in, stand on, or have jumped up from. */
export function baseFor(body: Body, world: World): Car | undefined {
  const { gait, car } = body;
  if (car?.isGone || gait.name === "grinding" || gait.name === "homing") {
    return undefined;
  }
  const holder = world.carHolding(body.middle(world.rules));
  if (holder) {
    return holder;
  }
  if (gait.name === "walking") {
    return gait.footing.obstacle.car;
  }
  return car?.isUnder(body.middle(world.rules).position, world.rules.radius) ? car : undefined;
}

/** Changes what a rider is measured from, and nothing of where they are, how they move or where they look. */
export function setBase(body: Body, car: Car | undefined): void {
  if (car === body.car) {
    return;
  }
  const { gait } = body;
  const before = { car: body.car, position: body.position };
  body.remount(() => Object.assign(body, transferred(body, car)));

  if (gait.name === "walking") {
    const normal = vectorIn(frameOf(car), gait.footing.normal, frameOf(before.car));
    const [x, y] = before.position;
    const [, , level] = seenFrom(car, { ...before, position: [x, y, gait.footing.level] });
    gait.footing = { ...gait.footing, normal, level };
    if (normal[2] > 0) {
      body.velocity = laidOn(body.velocity, normal);
    } else {
      body.gait = { name: "airborne" };
    }
  }
}
