import type { Vec3 } from "../document/records.generated";

/** A vector that a lookup may write its answer into, so that it need not allocate one. */
export type MutableVec3 = [number, number, number];

export const zero: Vec3 = [0, 0, 0];

export function add(a: Vec3, b: Vec3): MutableVec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function sub(a: Vec3, b: Vec3): MutableVec3 {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function scale(v: Vec3, factor: number): MutableVec3 {
  return [v[0] * factor, v[1] * factor, v[2] * factor];
}

export function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vec3, b: Vec3): MutableVec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function length(v: Vec3): number {
  return Math.sqrt(dot(v, v));
}

export function distance(a: Vec3, b: Vec3): number {
  return length(sub(a, b));
}

export function lerp(a: Vec3, b: Vec3, t: number): MutableVec3 {
  return [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t];
}

/** The unit vector along v. Zero stays zero. */
export function normalize(v: Vec3): MutableVec3 {
  const size = length(v);
  return size === 0 ? [0, 0, 0] : scale(v, 1 / size);
}

export function equals(a: Vec3, b: Vec3): boolean {
  return a === b || (a[0] === b[0] && a[1] === b[1] && a[2] === b[2]);
}

/** Writes three coordinates into out, and returns it. */
export function set(out: MutableVec3, x: number, y: number, z: number): MutableVec3 {
  out[0] = x;
  out[1] = y;
  out[2] = z;
  return out;
}

export const upAxis: Vec3 = [0, 0, 1];

export function flat([x, y]: Vec3): Vec3 {
  return [x, y, 0];
}
