import { Matrix4, Vector3 } from "three";
import type { Vec3 } from "../../core/document/records.generated";
import type { Basis } from "../../core/math/rotation";
import { distance, zero } from "../../core/math/vec";

export const metresPerUnit = 0.01;

/** Within this many centimetres of the origin, 32-bit floats are good to a quarter of a millimetre. */
const comfortableRange = 200_000;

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
export class Space {
  constructor(readonly origin: Vec3 = zero) {}

  /** This space, or a new one if a position is too far from its origin. All that was made for the old one is then stale. */
  near(position: Vec3, viewDistance: number): Space {
    const farOff = distance(position, this.origin) > Math.max(comfortableRange, 4 * viewDistance);
    return farOff ? new Space(position) : this;
  }

  position([x, y, z]: Vec3, out = new Vector3()): Vector3 {
    const { origin } = this;
    return out.set(x - origin[0], z - origin[2], y - origin[1]).multiplyScalar(metresPerUnit);
  }

  oriented(position: Vec3, [forward, right, up]: Basis, out = new Matrix4()): Matrix4 {
    out.makeBasis(direction(forward, along), direction(up, above), direction(right, across));
    return out.setPosition(this.position(position, place));
  }
}

export function direction([x, y, z]: Vec3, out = new Vector3()): Vector3 {
  return out.set(x, z, y);
}

/** A tangent or a size, which has a length but no place. */
export function extent(vector: Vec3, out = new Vector3()): Vector3 {
  return direction(vector, out).multiplyScalar(metresPerUnit);
}

/** The reverse of `extent`. */
export function layoutVector({ x, y, z }: Vector3): Vec3 {
  return [x / metresPerUnit, z / metresPerUnit, y / metresPerUnit];
}
