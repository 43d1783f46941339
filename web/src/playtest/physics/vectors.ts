import type { Vec3 } from "../../core/document/records.generated";
import { clamp } from "../../core/math/clamp";
import { radiansPerDegree } from "../../core/math/rotation";
import { add, distance, dot, flat, length, lerp, normalize, scale, sub } from "../../core/math/vec";

export function raised([x, y, z]: Vec3, height: number): Vec3 {
  return [x, y, z + height];
}

/** A spot, or a velocity, after it has changed at a rate for a time. */
export function advanced(start: Vec3, rate: Vec3, seconds: number): Vec3 {
  return add(start, scale(rate, seconds));
}

/** What is left of a vector in a plane. */
export function alongPlane(vector: Vec3, normal: Vec3): Vec3 {
  return sub(vector, scale(normal, dot(vector, normal)));
}

/** A vector tipped up or down until it lies on a slope. Its length and its heading stay. */
export function alongSlope(vector: Vec3, normal: Vec3): Vec3 {
  const rise = -dot(flat(vector), normal) / normal[2];
  return scale(normalize([vector[0], vector[1], rise]), length(vector));
}

export function movedTowards(from: Vec3, to: Vec3, limit: number): Vec3 {
  const left = distance(from, to);
  return left <= limit ? to : lerp(from, to, limit / left);
}

export function clampLength(vector: Vec3, limit: number): Vec3 {
  const size = length(vector);
  return size > limit ? scale(vector, limit / size) : vector;
}

/** In degrees. */
export function angleBetween(a: Vec3, b: Vec3): number {
  return Math.acos(clamp(dot(normalize(a), normalize(b)), -1, 1)) / radiansPerDegree;
}

/** The share of a gap that is left after a time, which is the same however that time is cut into frames. */
export function decay(seconds: number, halfLife: number): number {
  return 0.5 ** (seconds / halfLife);
}
