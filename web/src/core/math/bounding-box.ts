import type { Vec3 } from "../document/records.generated";
import type { MutableVec3 } from "./vec";

/** An axis-aligned bounding box. */
export interface BoundingBox {
  readonly low: Vec3;
  readonly high: Vec3;
}

export function componentMin(a: Vec3, b: Vec3): MutableVec3 {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.min(a[2], b[2])];
}

export function componentMax(a: Vec3, b: Vec3): MutableVec3 {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.max(a[2], b[2])];
}

/** The box round some positions, if there are any. */
export function boundsOf(positions: readonly Vec3[]): BoundingBox | undefined {
  return positions[0] && { low: positions.reduce(componentMin), high: positions.reduce(componentMax) };
}

/** The squared distance from a box to a point, 0 inside it. */
export function gapSquared({ low, high }: BoundingBox, point: Vec3): number {
  const x = outside(point[0], low[0], high[0]);
  const y = outside(point[1], low[1], high[1]);
  const z = outside(point[2], low[2], high[2]);
  return x * x + y * y + z * z;
}

function outside(value: number, low: number, high: number): number {
  if (value < low) {
    return low - value;
  }
  return value > high ? value - high : 0;
}
