import type { Movement } from "../../core/document/records.generated";
import { radiansPerDegree } from "../../core/math/rotation";
import { gravity as oneG } from "../../editor/review/constants.generated";
import type { Capsule } from "../physics/collider";
import { reachPerHeight } from "./limits.generated";

/** A layout's movement settings, and what follows from them in centimetres and seconds. */
export interface Rules extends Movement, Capsule {
  readonly fallAcceleration: number;
  readonly walkAcceleration: number;
  readonly jumpSpeed: number;
  /** The lowest that a normal's Z can be for ground that can be stood on. */
  readonly minFloorNormalZ: number;
  /** How far from their middle a rider can touch something. The server allows a quarter more. */
  readonly reach: number;
}

export function rulesOf(movement: Movement): Rules {
  const height = Math.max(movement.height, 2 * movement.radius);
  const fallAcceleration = movement.gravity * oneG;
  return {
    ...movement,
    height,
    fallAcceleration,
    walkAcceleration: movement.acceleration * oneG,
    jumpSpeed: Math.sqrt(2 * fallAcceleration * movement.jumpHeight),
    // A slope exactly at the limit is within it, and no wall is ever a floor.
    minFloorNormalZ: Math.max(Math.cos(movement.slopeLimit * radiansPerDegree) - 1e-6, 0.01),
    reach: movement.radius + reachPerHeight * height,
  };
}
