import { Matrix4, Quaternion, Vector3 } from "three";
import type { Vec3 } from "../../core/document/records.generated";
import { type Basis, basisOf } from "../../core/math/rotation";
import { scale } from "../../core/math/vec";
import type { Motion } from "../../sync/messages.generated";
import type { Moving } from "../world/transfer";
import type { Body } from "./body";

/** All that can be seen of a rider, whether this tab's own or another's. It is all in their wagon's frame. */
export interface Stance extends Moving {
  readonly basis: Basis;
  readonly gait: Motion["gait"];
  readonly isCrouched: boolean;
}

export function stanceOf(body: Body): Stance {
  const { car, position, velocity, gait, isCrouched } = body;
  return { car, position, velocity, basis: facingOf(body), gait: gait.name, isCrouched };
}

/** On a rail a rider faces the way that they go, wherever they look. */
function facingOf(body: Body): Basis {
  if (body.gait.name !== "grinding") {
    return basisOf([0, 0, body.yaw]);
  }
  const [forward, right, up] = body.mount;
  const way = body.gait.speed < 0 ? -1 : 1;
  return [scale(forward, way), scale(right, way), up];
}

export function quaternionOf([x, y, z]: Basis): Quaternion {
  const matrix = new Matrix4().makeBasis(new Vector3(...x), new Vector3(...y), new Vector3(...z));
  return new Quaternion().setFromRotationMatrix(matrix);
}

export function basisFrom(rotation: Quaternion): Basis {
  const turned = (...axis: Vec3) => new Vector3(...axis).applyQuaternion(rotation).toArray();
  return [turned(1, 0, 0), turned(0, 1, 0), turned(0, 0, 1)];
}
