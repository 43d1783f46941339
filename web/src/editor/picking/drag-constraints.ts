import type { Vec3 } from "../../core/document/records.generated";
import { closestAlong, hitPlane, pointAlong } from "../../core/math/ray";
import { add, dot, scale, sub, upAxis } from "../../core/math/vec";
import type { Level } from "../level/level";
import type { Camera, Pixel } from "../view/camera";

/** Maps a pixel to the spot on a line or a plane that it points at, if there is one. */
export type DragConstraint = (pixel: Pixel) => Vec3 | undefined;

/**
 * Near the horizon, one pixel of a plane covers kilometres. A spot is kept within this many times the depth of the
 * constraint's origin, so that a drag cannot throw anything out of sight.
 */
const maxDepthFactor = 4;

export function alongLine(camera: Camera, origin: Vec3, direction: Vec3): DragConstraint {
  return (pixel) => {
    const along = closestAlong(camera.ray(pixel), origin, direction);
    const spot = along === undefined ? undefined : add(origin, scale(direction, along));
    return spot && camera.depthOf(spot) < depthLimit(camera, origin) ? spot : undefined;
  };
}

export function inPlane(camera: Camera, origin: Vec3, normal: Vec3): DragConstraint {
  return (pixel) => {
    const ray = camera.ray(pixel);
    const limit = depthLimit(camera, origin);
    const spot = pointAlong(ray, hitPlane(ray, origin, normal, limit) ?? limit);
    return sub(spot, scale(normal, dot(sub(spot, origin), normal)));
  };
}

/** The horizontal plane. The front and side views see that edge on, so they use the plane of the view. */
export function inHorizontalPlane(camera: Camera, origin: Vec3): DragConstraint {
  return inPlane(camera, origin, camera.isElevationView ? camera.forward : upAxis);
}

/** The level's blocks and backdrops, or else the ground. */
export function onSurface(camera: Camera, level: Level): DragConstraint {
  const furthestGround = camera.isElevationView ? 0 : depthLimit(camera, camera.viewpoint.target);
  return (pixel) => level.surfaceAlong(camera.ray(pixel), furthestGround);
}

function depthLimit(camera: Camera, origin: Vec3): number {
  if (camera.viewpoint.orthographic) {
    return Number.MAX_VALUE;
  }
  return maxDepthFactor * Math.max(camera.depthOf(origin), camera.viewpoint.distance / 2);
}
