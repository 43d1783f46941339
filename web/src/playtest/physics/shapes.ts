// Every solid in a playtest is convex, and is described by its signed distance and the gradient of that.

import type { Vec3 } from "../../core/document/records.generated";
import { clamp } from "../../core/math/clamp";
import type { OrientedBox, UprightBox } from "../../core/math/oriented-box";
import { intoBasis, rotatedAboutZ } from "../../core/math/rotation";
import { add, cross, distance, dot, length, lerp, normalize, scale, sub, upAxis } from "../../core/math/vec";

export interface Probe {
  /** The distance to the surface, which is negative from inside. */
  readonly gap: number;
  /** The unit vector along which the gap grows fastest. */
  readonly normal: Vec3;
}

/** A convex solid. */
export type Shape = (point: Vec3) => Probe;

export function boxShape({ middle, basis, size }: OrientedBox): Shape {
  return (point) => {
    const [x, y, z] = intoBasis(sub(point, middle), basis);
    const side = probeCommon(probeSlab(x, size[0], basis[0]), probeSlab(y, size[1], basis[1]));
    return probeCommon(side, probeSlab(z, size[2], basis[2]));
  };
}

/** The upright cylinder that fills a box. It is elliptical unless that is square. */
export function cylinderShape({ position, size, yaw }: UprightBox): Shape {
  return (point) => {
    const [x, y, z] = rotatedAboutZ(sub(point, position), -yaw);
    const side = probeEllipse(x, y, size[0] / 2, size[1] / 2);
    const { gap, normal } = probeCommon(side, probeSlab(z - size[2] / 2, size[2], upAxis));
    return { gap, normal: rotatedAboutZ(normal, yaw) };
  };
}

/** All that is within a radius of a straight line between two spots. */
export function rodShape(from: Vec3, to: Vec3, radius: number): Shape {
  return (point) => {
    const { gap, normal } = probeFrom(nearestOnEdge(point, from, to), point, upAxis);
    return { gap: gap - radius, normal };
  };
}

/** A triangle has no inside, and is solid from both faces. */
export function triangleShape(a: Vec3, b: Vec3, c: Vec3): Shape {
  const face = normalize(cross(sub(b, a), sub(c, a)));
  const edges = [[a, b] as const, [b, c] as const, [c, a] as const].map(([from, to]) => ({
    from,
    to,
    outward: cross(sub(to, from), face),
  }));
  const hasFace = length(face) > 0;

  return (point) => {
    const passed = edges.filter(({ from, outward }) => !hasFace || dot(sub(point, from), outward) > 0);
    if (passed.length === 0) {
      const height = dot(sub(point, a), face);
      return { gap: Math.abs(height), normal: height < 0 ? scale(face, -1) : face };
    }
    const spots = passed.map(({ from, to }) => nearestOnEdge(point, from, to));
    const nearest = spots.reduce((best, spot) => (distance(spot, point) < distance(best, point) ? spot : best));
    return probeFrom(nearest, point, upAxis);
  };
}

/** In centimetres. The ground is a thin slab, so that a level can lie under it. */
const groundDepth = 20;

export const groundShape: Shape = (point) => probeSlab(point[2] + groundDepth / 2, groundDepth, upAxis);

/** The space between two parallel planes, seen from an offset along their axis. */
function probeSlab(offset: number, thickness: number, axis: Vec3): Probe {
  return { gap: Math.abs(offset) - thickness / 2, normal: offset < 0 ? scale(axis, -1) : axis };
}

/** What two shapes have in common, if their normals are at a right angle. */
function probeCommon(a: Probe, b: Probe): Probe {
  if (a.gap <= 0 || b.gap <= 0) {
    return a.gap > b.gap ? a : b;
  }
  const gap = Math.sqrt(a.gap * a.gap + b.gap * b.gap);
  return { gap, normal: add(scale(a.normal, a.gap / gap), scale(b.normal, b.gap / gap)) };
}

function probeFrom(spot: Vec3, point: Vec3, fallback: Vec3): Probe {
  const gap = distance(point, spot);
  return { gap, normal: gap > 0 ? scale(sub(point, spot), 1 / gap) : fallback };
}

function nearestOnEdge(point: Vec3, from: Vec3, to: Vec3): Vec3 {
  const span = sub(to, from);
  const share = dot(sub(point, from), span) / dot(span, span);
  return lerp(from, to, Number.isFinite(share) ? clamp(share, 0, 1) : 0);
}

const ellipseRounds = 5;

/** Each round takes the ellipse for its circle of curvature at the last guess, where the nearest spot is plain. */
function probeEllipse(x: number, y: number, a: number, b: number): Probe {
  const [px, py] = [Math.abs(x), Math.abs(y)];
  let [cos, sin] = [Math.SQRT1_2, Math.SQRT1_2];

  for (let round = 0; round < ellipseRounds; round++) {
    const centerX = ((a * a - b * b) * cos ** 3) / a;
    const centerY = ((b * b - a * a) * sin ** 3) / b;
    const stretch = Math.hypot(a * cos - centerX, b * sin - centerY) / Math.hypot(px - centerX, py - centerY);
    const nextCos = clamp((centerX + (px - centerX) * stretch) / a, 0, 1);
    const nextSin = clamp((centerY + (py - centerY) * stretch) / b, 0, 1);
    const size = Math.hypot(nextCos, nextSin);
    if (size > 0) {
      [cos, sin] = [nextCos / size, nextSin / size];
    }
  }

  const spot: Vec3 = [(x < 0 ? -a : a) * cos, (y < 0 ? -b : b) * sin, 0];
  const normal = normalize([spot[0] / (a * a), spot[1] / (b * b), 0]);
  return { gap: dot(sub([x, y, 0], spot), normal), normal };
}
