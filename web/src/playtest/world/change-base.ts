import type { Vec3 } from "../../core/document/records.generated";
import { rotatedAboutZ, yawOf } from "../../core/math/rotation";
import { add, sub, zero } from "../../core/math/vec";
import { vectorIn, worldFrame } from "../physics/frame";
import { frameOf, type LiveWagon, type Place, seenFrom } from "./live-wagon";

export interface MovingPlace extends Place {
  readonly velocity: Vec3;
}

/** Expresses the same motion in another wagon's frame or the world's, so whatever leaves a train keeps its speed. */
export function withBase(moving: MovingPlace, wagon: LiveWagon | undefined): MovingPlace {
  if (wagon === moving.wagon) {
    return { wagon, position: moving.position, velocity: moving.velocity };
  }
  const position = seenFrom(wagon, moving);
  const own = vectorIn(worldFrame, moving.velocity, frameOf(moving.wagon));
  const throughWorld = add(own, moving.wagon?.velocityAt(moving.position) ?? zero);
  const relative = sub(throughWorld, wagon?.velocityAt(position) ?? zero);
  return { wagon, position, velocity: vectorIn(frameOf(wagon), relative, worldFrame) };
}

/** A heading in degrees that is measured in one wagon or in the world, measured in another. */
export function yawIn(to: LiveWagon | undefined, yaw: number, from: LiveWagon | undefined): number {
  return to === from ? yaw : yawOf(vectorIn(frameOf(to), rotatedAboutZ([1, 0, 0], yaw), frameOf(from)));
}
