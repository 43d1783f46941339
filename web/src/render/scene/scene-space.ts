import { Matrix4, Vector3 } from "three";
import type { Vec3 } from "../../core/document/records.generated";
import type { Basis } from "../../core/math/rotation";
import { distance, zero } from "../../core/math/vec";

export const metresPerUnit = 0.01;

/** Within this many centimetres of the origin, 32-bit floats are good to a quarter of a millimetre. */
const preciseRange = 200_000;

const along = new Vector3();
const above = new Vector3();
const across = new Vector3();
const place = new Vector3();

/**
 * The one place where the layout's left-handed centimetres, with Z up, become
 * three.js's right-handed metres, with Y up. Swapping Y and Z does both.
 *
 * Positions are relative to an origin near the camera, since the GPU's floats are short.
 */
export class SceneSpace {
  constructor(readonly origin: Vec3 = zero) {}

  /** Gives this space, or a new one if a position is too far from its origin. Geometry must then be rebuilt. */
  near(position: Vec3, viewDistance: number): SceneSpace {
    const farOff = distance(position, this.origin) > Math.max(preciseRange, 4 * viewDistance);
    return farOff ? new SceneSpace(position) : this;
  }

  position([x, y, z]: Vec3, out = new Vector3()): Vector3 {
    const { origin } = this;
    return out.set(x - origin[0], z - origin[2], y - origin[1]).multiplyScalar(metresPerUnit);
  }

  oriented(position: Vec3, [forward, right, up]: Basis, out = new Matrix4()): Matrix4 {
    out.makeBasis(toSceneDirection(forward, along), toSceneDirection(up, above), toSceneDirection(right, across));
    return out.setPosition(this.position(position, place));
  }
}

export function toSceneDirection([x, y, z]: Vec3, out = new Vector3()): Vector3 {
  return out.set(x, z, y);
}

/** Converts a tangent or a size, which is scaled but not moved by the origin. */
export function toSceneVector(vector: Vec3, out = new Vector3()): Vector3 {
  return toSceneDirection(vector, out).multiplyScalar(metresPerUnit);
}

/** The reverse of `toSceneVector`. */
export function toLayoutVector({ x, y, z }: Vector3): Vec3 {
  return [x / metresPerUnit, z / metresPerUnit, y / metresPerUnit];
}
