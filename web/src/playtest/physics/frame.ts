import type { Vec3 } from "../../core/document/records.generated";
import { intoBasis, outOfBasis, worldBasis } from "../../core/math/rotation";
import { add, sub, zero } from "../../core/math/vec";
import type { WagonBody } from "../../core/ride/wagon-body";
import type { Shape } from "./shapes";

/** An origin and three axes in the world. Whatever rides a wagon is worked out in the wagon's. */
export type Frame = WagonBody;

export const worldFrame: Frame = { position: zero, basis: worldBasis };

/** A spot that is measured in one frame, measured in another. */
export function spotIn(to: Frame, spot: Vec3, from: Frame): Vec3 {
  if (to === from) {
    return spot;
  }
  const inWorld = add(from.position, outOfBasis(spot, from.basis));
  return intoBasis(sub(inWorld, to.position), to.basis);
}

export function vectorIn(to: Frame, vector: Vec3, from: Frame): Vec3 {
  return to === from ? vector : intoBasis(outOfBasis(vector, from.basis), to.basis);
}

export function shapeIn(to: Frame, shape: Shape, from: Frame): Shape {
  if (to === from) {
    return shape;
  }
  return (point) => {
    const { gap, normal } = shape(spotIn(from, point, to));
    return { gap, normal: vectorIn(to, normal, from) };
  };
}
