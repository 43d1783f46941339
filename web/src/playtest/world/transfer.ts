import type { Vec3 } from "../../core/document/records.generated";
import { rotatedAboutZ } from "../../core/math/rotation";
import { add, sub, zero } from "../../core/math/vec";
import { vectorIn, worldFrame } from "../physics/frame";
import { yawOf } from "../physics/vectors";
import { type Car, frameOf, type Place, seenFrom } from "./car";

export interface Moving extends Place {
  readonly velocity: Vec3;
}

/** The same motion through the world, measured from another wagon or from none. So whatever leaves a train keeps its speed. */
export function transferred(moving: Moving, car: Car | undefined): Moving {
  if (car === moving.car) {
    return { car, position: moving.position, velocity: moving.velocity };
  }
  const position = seenFrom(car, moving);
  const own = vectorIn(worldFrame, moving.velocity, frameOf(moving.car));
  const throughWorld = add(own, moving.car?.velocityAt(moving.position) ?? zero);
  const relative = sub(throughWorld, car?.velocityAt(position) ?? zero);
  return { car, position, velocity: vectorIn(frameOf(car), relative, worldFrame) };
}

/** A heading in degrees that is measured in one wagon or in the world, measured in another. */
export function yawIn(to: Car | undefined, yaw: number, from: Car | undefined): number {
  return to === from ? yaw : yawOf(vectorIn(frameOf(to), rotatedAboutZ([1, 0, 0], yaw), frameOf(from)));
}
