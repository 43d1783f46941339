import type { Vec3 } from "../document/records.generated";
import { type Basis, rotatedAboutZ } from "./rotation";
import { add, upAxis } from "./vec";

/** A box that stands on a position, turned about Z by a yaw in degrees. */
export interface UprightBox {
  readonly position: Vec3;
  readonly size: Vec3;
  readonly yaw: number;
}

/** A box at any angle. Its size is its whole extent along each axis of its basis. */
export interface OrientedBox {
  readonly middle: Vec3;
  readonly basis: Basis;
  readonly size: Vec3;
}

export function orientedBoxOf({ position, size, yaw }: UprightBox): OrientedBox {
  const basis: Basis = [rotatedAboutZ([1, 0, 0], yaw), rotatedAboutZ([0, 1, 0], yaw), upAxis];
  return { middle: add(position, [0, 0, size[2] / 2]), basis, size };
}

/** The four corners of a block's base, and then those of its top. */
export function cornersOf({ position, size, yaw }: UprightBox): Vec3[] {
  const outline = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ] as const;
  return [0, size[2]].flatMap((height) =>
    outline.map(([x, y]) => add(position, rotatedAboutZ([(x * size[0]) / 2, (y * size[1]) / 2, height], yaw))),
  );
}
