import type { Vec3 } from "../../core/document/records.generated";
import { rotatedAboutZ } from "../../core/math/rotation";
import { normalize } from "../../core/math/vec";
import type { Step } from "./body";

/** The level unit vector that a rider steers along, or zero. */
export function inputDirection({ body, intent }: Step): Vec3 {
  return rotatedAboutZ(normalize([intent.ahead, intent.right, 0]), body.yaw);
}

export function inputSpeed({ intent, rules }: Step): number {
  return intent.runs ? rules.runSpeed : rules.walkSpeed;
}
