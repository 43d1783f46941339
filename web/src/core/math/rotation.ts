import type { Vec3 } from "../document/records.generated";
import { add, cross, dot, scale } from "./vec";

export const radiansPerDegree = Math.PI / 180;

/** Where a thing's own X, Y and Z point. */
export type Basis = readonly [Vec3, Vec3, Vec3];

export const worldBasis: Basis = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** A vector turned about a unit axis. About Z, a positive angle turns X towards Y. */
export function rotated(vector: Vec3, axis: Vec3, degrees: number): Vec3 {
  const sin = Math.sin(degrees * radiansPerDegree);
  const cos = Math.cos(degrees * radiansPerDegree);
  const alongAxis = scale(axis, dot(axis, vector) * (1 - cos));
  return add(add(scale(vector, cos), scale(cross(axis, vector), sin)), alongAxis);
}

/** As in Unreal: roll tips the top to the right, then pitch lifts the nose, then yaw turns it right. */
export function basisOf([roll, pitch, yaw]: Vec3): Basis {
  const [x, y, z] = worldBasis;
  const turn = (vector: Vec3) => rotated(rotated(rotated(vector, x, -roll), y, -pitch), z, yaw);
  return [turn(x), turn(y), turn(z)];
}

/** The roll, pitch and yaw that give a basis. */
export function anglesOf([forward, right, up]: Basis): Vec3 {
  const run = Math.hypot(forward[0], forward[1]);
  const yaw = run < 1e-9 ? 0 : Math.atan2(forward[1], forward[0]);
  const levelRight: Vec3 = [-Math.sin(yaw), Math.cos(yaw), 0];
  const roll = Math.atan2(dot(up, levelRight), dot(right, levelRight));
  return scale([roll, Math.atan2(forward[2], run), yaw], 1 / radiansPerDegree);
}

/** A vector of the world, measured along a basis. */
export function intoBasis(vector: Vec3, [x, y, z]: Basis): Vec3 {
  return [dot(vector, x), dot(vector, y), dot(vector, z)];
}

export function outOfBasis(vector: Vec3, [x, y, z]: Basis): Vec3 {
  return add(add(scale(x, vector[0]), scale(y, vector[1])), scale(z, vector[2]));
}

/** A basis that is measured along another, in the world. */
export function basisOutOf([x, y, z]: Basis, outer: Basis): Basis {
  return [outOfBasis(x, outer), outOfBasis(y, outer), outOfBasis(z, outer)];
}

/** The same turn, within half a circle either way. */
export function wrapDegrees(degrees: number): number {
  return degrees - 360 * Math.round(degrees / 360);
}

/** A vector turned about Z, from X towards Y, by degrees. */
export function rotatedAboutZ([x, y, z]: Vec3, degrees: number): Vec3 {
  const sin = Math.sin((degrees * Math.PI) / 180);
  const cos = Math.cos((degrees * Math.PI) / 180);
  return [x * cos - y * sin, x * sin + y * cos, z];
}

/** In degrees from X towards Y. */
export function yawOf([x, y]: Vec3): number {
  return Math.atan2(y, x) / radiansPerDegree;
}
