import { vectorIn } from "../physics/frame";
import { alongSlope } from "../physics/vectors";
import { withBase } from "../world/change-base";
import { frameOf, type LiveWagon, seenFrom } from "../world/live-wagon";
import type { World } from "../world/world";
import type { Body } from "./body";

/** The wagon that a rider should move with: the one that they are in, stand on, or have jumped up from. */
export function baseFor(body: Body, world: World): LiveWagon | undefined {
  const { mode, wagon } = body;
  if (wagon?.isGone || mode.name === "grinding" || mode.name === "homing") {
    return undefined;
  }
  const holder = world.wagonContaining(body.middle(world.rules));
  if (holder) {
    return holder;
  }
  if (mode.name === "walking") {
    return mode.floor.obstacle.wagon;
  }
  return wagon?.isUnder(body.middle(world.rules).position, world.rules.radius) ? wagon : undefined;
}

/** Moves a rider into another wagon's frame, and keeps their position, velocity and view in the world. */
export function setBase(body: Body, wagon: LiveWagon | undefined): void {
  if (wagon === body.wagon) {
    return;
  }
  const { mode } = body;
  const before = { wagon: body.wagon, position: body.position };
  body.keepLookDirection(() => Object.assign(body, withBase(body, wagon)));

  if (mode.name === "walking") {
    const normal = vectorIn(frameOf(wagon), mode.floor.normal, frameOf(before.wagon));
    const [x, y] = before.position;
    const [, , level] = seenFrom(wagon, { ...before, position: [x, y, mode.floor.level] });
    mode.floor = { ...mode.floor, normal, level };
    if (normal[2] > 0) {
      body.velocity = alongSlope(body.velocity, normal);
    } else {
      body.mode = { name: "airborne" };
    }
  }
}
