import type { Vec3 } from "../../core/document/records.generated";
import { outOfBasis, yawOf } from "../../core/math/rotation";
import { length } from "../../core/math/vec";
import { Collider } from "../physics/collider";
import { advanced, raised } from "../physics/vectors";
import type { RiderPose } from "../rider/pose";
import type { World } from "../world/world";
import type { CratePlace } from "./crate";

/** Where a rider holds a crate: in front of their chest, or nearer if a wall is in the way. */
export function carriedBy({ wagon, position, basis }: RiderPose, size: number, world: World): CratePlace {
  const { radius, height } = world.rules;
  const chest = advanced(position, basis[2], height / 2);
  // Its top is just under the eyes, so that it can be seen, unless its bottom would then be in the floor.
  const rise = Math.max(0.6 * height - size, size - height) / 2;
  const reach: Vec3 = outOfBasis([radius + 0.75 * size, 0, rise], basis);

  // A sphere that is no wider than the rider is sure to start outside any wall.
  const ball = Math.min(size / 2, radius);
  const obstacles = world.around({ wagon, position: chest }, length(reach) + ball);
  const held = new Collider({ radius: ball, height: 2 * ball }, obstacles).sweep(raised(chest, -ball), reach);
  return { wagon, position: raised(held.position, ball), yaw: yawOf(basis[0]) };
}
