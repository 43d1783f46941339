import type { Backdrop, Vec3 } from "../document/records.generated";
import type { Box } from "../ride/box";
import { add, lerp, scale, sub } from "../ride/vec";
import { cornersOf } from "../view/extent";
import type { Ray } from "../view/ray";
import { basisOf, intoBasis, outOfBasis } from "../view/rotation";
import type { Assets } from "./assets";

/** Stands in for a backdrop whose file is missing or on its way. In centimetres. */
const placeholder: Box = { low: [-500, -500, 0], high: [500, 500, 1000] };

/** A ray in a backdrop's own axes and units. Depths along it stay what they were. */
export function rayWithin({ position, rotation, scale: size }: Backdrop, ray: Ray): Ray {
  const basis = basisOf(rotation);
  const within = (vector: Vec3) => scale(intoBasis(vector, basis), 1 / size);
  return { ...ray, origin: within(sub(ray.origin, position)), direction: within(ray.direction) };
}

/** The corners of the box round a backdrop, in the order of `cornersOf`. */
export function cornersOfBackdrop(backdrop: Backdrop, assets: Assets): Vec3[] {
  const solid = assets.solidOf(backdrop.asset);
  const { low, high } = solid ?? placeholder;
  const [x, y] = lerp(low, high, 0.5);
  const basis = basisOf(backdrop.rotation);
  return cornersOf({ position: [x, y, low[2]], size: sub(high, low), yaw: 0 }).map((corner) =>
    add(backdrop.position, outOfBasis(scale(corner, solid ? backdrop.scale : 1), basis)),
  );
}
