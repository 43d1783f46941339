import type { Vec3 } from "../../core/document/records.generated";
import { closestAlong, hitPlane, pointAlong } from "../../core/math/ray";
import { add, dot, scale, sub, upAxis } from "../../core/math/vec";
import type { Level } from "../level/level";
import type { Camera, Pixel } from "../view/camera";

/** Gives the spot on some line or plane that a pixel points at, if it points at one. */
export type Guide = (pixel: Pixel) => Vec3 | undefined;

/**
 * Near the horizon, one pixel of a plane is kilometres. A spot is kept within
 * this many times the depth of the guide's origin, so nothing is flung out of sight.
 */
const furthestStretch = 4;

export function alongLine(camera: Camera, origin: Vec3, direction: Vec3): Guide {
  return (pixel) => {
    const along = closestAlong(camera.ray(pixel), origin, direction);
    const spot = along === undefined ? undefined : add(origin, scale(direction, along));
    return spot && camera.depthOf(spot) < depthLimit(camera, origin) ? spot : undefined;
  };
}

export function inPlane(camera: Camera, origin: Vec3, normal: Vec3): Guide {
  return (pixel) => {
    const ray = camera.ray(pixel);
    const limit = depthLimit(camera, origin);
    const spot = pointAlong(ray, hitPlane(ray, origin, normal, limit) ?? limit);
    return sub(spot, scale(normal, dot(sub(spot, origin), normal)));
  };
}

/** The level plane. A flat view from the front or the side sees that edge on, and takes its own plane. */
export function level(camera: Camera, origin: Vec3): Guide {
  return inPlane(camera, origin, camera.seesLevelEdgeOn ? camera.forward : upAxis);
}

/** The level's blocks and backdrops, or else the ground. */
export function onSurface(camera: Camera, surroundings: Level): Guide {
  const furthestGround = camera.seesLevelEdgeOn ? 0 : depthLimit(camera, camera.viewpoint.target);
  return (pixel) => surroundings.surfaceAlong(camera.ray(pixel), furthestGround);
}

function depthLimit(camera: Camera, origin: Vec3): number {
  if (camera.viewpoint.orthographic) {
    return Number.MAX_VALUE;
  }
  return furthestStretch * Math.max(camera.depthOf(origin), camera.viewpoint.distance / 2);
}
