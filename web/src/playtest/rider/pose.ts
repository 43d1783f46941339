import { Matrix4, Quaternion, Vector3 } from "three";
import type { Vec3 } from "../../core/document/records.generated";
import { type Basis, basisOf } from "../../core/math/rotation";
import { scale } from "../../core/math/vec";
import type { Motion } from "../../sync/messages.generated";
import type { MovingPlace } from "../world/change-base";
import type { Body } from "./body";

/** What is needed to draw a rider, local or remote. It is all in their wagon's frame. */
export interface RiderPose extends MovingPlace {
  readonly basis: Basis;
  readonly mode: Motion["gait"];
  readonly isCrouched: boolean;
}

export function poseOf(body: Body): RiderPose {
  const { wagon, position, velocity, mode, isCrouched } = body;
  return { wagon, position, velocity, basis: facingOf(body), mode: mode.name, isCrouched };
}

/** On a rail a rider faces the way that they go, wherever they look. */
function facingOf(body: Body): Basis {
  if (body.mode.name !== "grinding") {
    return basisOf([0, 0, body.yaw]);
  }
  const [forward, right, up] = body.referenceBasis;
  const way = body.mode.speed < 0 ? -1 : 1;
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
