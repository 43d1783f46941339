import type { Vec3 } from "../document/records.generated";
import type { OrientedBox, UprightBox } from "./oriented-box";
import { intoBasis, rotatedAboutZ } from "./rotation";
import { add, dot, scale, sub } from "./vec";

export interface Ray {
  readonly origin: Vec3;
  readonly direction: Vec3;
  /** The lowest depth that can be seen. An orthographic view sees behind itself too. */
  readonly minDepth: number;
}

export function pointAlong(ray: Ray, depth: number): Vec3 {
  return add(ray.origin, scale(ray.direction, depth));
}

/** The depth at which a ray meets a plane, if it does within a limit. */
export function hitPlane(ray: Ray, point: Vec3, normal: Vec3, limit = Number.MAX_VALUE): number | undefined {
  const depth = dot(sub(point, ray.origin), normal) / dot(ray.direction, normal);
  return depth > ray.minDepth && Math.abs(depth) <= limit ? depth : undefined;
}

/** How far along a line, from its point in its unit direction, a ray passes closest. */
export function closestAlong(ray: Ray, point: Vec3, direction: Vec3): number | undefined {
  const offset = sub(point, ray.origin);
  const rayLengthSquared = dot(ray.direction, ray.direction);
  const alignment = dot(ray.direction, direction);
  const spread = rayLengthSquared - alignment * alignment;

  // Past the line's vanishing point, the closest approach is behind the camera.
  const depth = (dot(offset, ray.direction) - alignment * dot(offset, direction)) / spread;
  if (spread < 1e-4 * rayLengthSquared || depth <= ray.minDepth) {
    return undefined;
  }
  return depth * alignment - dot(offset, direction);
}

/** The depth at which a ray enters a box. One that starts inside does not hit it. */
export function hitBox(ray: Ray, { position, size, yaw }: UprightBox): number | undefined {
  const origin = rotatedAboutZ(sub(ray.origin, add(position, [0, 0, size[2] / 2])), -yaw);
  return hitCenteredBox({ ...ray, origin, direction: rotatedAboutZ(ray.direction, -yaw) }, size);
}

/** The same for a box at any angle. */
export function hitOrientedBox(ray: Ray, { middle, basis, size }: OrientedBox): number | undefined {
  const origin = intoBasis(sub(ray.origin, middle), basis);
  return hitCenteredBox({ ...ray, origin, direction: intoBasis(ray.direction, basis) }, size);
}

function hitCenteredBox({ origin, direction, minDepth }: Ray, size: Vec3): number | undefined {
  let enter = Number.NEGATIVE_INFINITY;
  let leave = Number.POSITIVE_INFINITY;
  for (const axis of [0, 1, 2] as const) {
    const low = (-size[axis] / 2 - origin[axis]) / direction[axis];
    const high = (size[axis] / 2 - origin[axis]) / direction[axis];
    enter = Math.max(enter, Math.min(low, high));
    leave = Math.min(leave, Math.max(low, high));
  }
  return enter <= leave && enter > minDepth ? enter : undefined;
}

/** The same for the upright cylinder that fills a box. */
export function hitCylinder(ray: Ray, { position, size, yaw }: UprightBox): number | undefined {
  const squeezed = ([x, y, z]: Vec3): Vec3 => [(2 * x) / size[0], (2 * y) / size[1], z / size[2]];
  const [x, y, z] = squeezed(rotatedAboutZ(sub(ray.origin, position), -yaw));
  const [dx, dy, dz] = squeezed(rotatedAboutZ(ray.direction, -yaw));

  // The ray is within the unit circle for half a chord each side of where it passes closest to the axis.
  const speedSquared = dx * dx + dy * dy;
  const closest = speedSquared > 0 ? -(x * dx + y * dy) / speedSquared : 0;
  const halfChord = Math.sqrt((1 - (x + closest * dx) ** 2 - (y + closest * dy) ** 2) / speedSquared);

  const [base, top] = [-z / dz, (1 - z) / dz];
  const enter = Math.max(closest - halfChord, Math.min(base, top));
  const leave = Math.min(closest + halfChord, Math.max(base, top));
  return enter <= leave && enter > ray.minDepth ? enter : undefined;
}
