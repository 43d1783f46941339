import type { Vec3 } from "../../core/document/records.generated";
import { hitPlane, pointAlong } from "../../core/math/ray";
import { add, dot, lerp, scale, sub, upAxis } from "../../core/math/vec";
import { extremesOf } from "../graphs/value-range";
import { type Camera, fieldOfView, type Pixel, type Viewpoint } from "./camera";

const radiansPerPixel = 0.005;
/** The share of the viewport that framed things fill. */
const framedShare = 0.88;
/** How close framing goes to a single spot, in centimetres. */
const closestFraming = 6000;

/** Swings the camera round its target. */
export function orbit(camera: Camera, dx: number, dy: number): void {
  const { yaw, pitch } = camera.viewpoint;
  camera.set({ yaw: yaw + dx * radiansPerPixel, pitch: pitch - dy * radiansPerPixel, orthographic: false });
}

/** Turns the camera where it stands. */
export function look(camera: Camera, dx: number, dy: number): void {
  const eye = camera.eye;
  orbit(camera, dx * 0.6, dy * 0.6);
  camera.set({ target: add(eye, scale(camera.forward, camera.viewpoint.distance)) });
}

/** Slides the camera so that what is at the target's depth follows the pointer. */
export function pan(camera: Camera, dx: number, dy: number): void {
  const { target } = camera.viewpoint;
  const pixel = camera.pixelSizeAt(target);
  camera.set({ target: add(target, add(scale(camera.right, -dx * pixel), scale(camera.up, dy * pixel))) });
}

/** Moves the camera by shares of a second's flight, which is faster the further out it is. */
export function fly(camera: Camera, ahead: number, sideways: number, upwards: number): void {
  const { target, distance } = camera.viewpoint;
  const direction = add(add(scale(camera.forward, ahead), scale(camera.right, sideways)), scale(upAxis, upwards));
  camera.set({ target: add(target, scale(direction, Math.max(distance * 0.5, 1000))) });
}

/** Scales the camera's distance by a factor, about what is at a pixel and a depth, which therefore stays there. */
export function zoom(camera: Camera, factor: number, pixel: Pixel, depth: number): void {
  const { target, distance } = camera.viewpoint;
  const about = pointAlong(camera.ray(pixel), depth);
  camera.set({ distance: distance * factor });
  camera.set({ target: lerp(about, target, camera.viewpoint.distance / distance) });
}

/** What to zoom towards where there is nothing under the pointer: the level of the target, or else its depth. */
export function emptySpotAt(camera: Camera, pixel: Pixel): Vec3 {
  const { target, distance, orthographic } = camera.viewpoint;
  const ray = camera.ray(pixel);
  const level = orthographic ? undefined : hitPlane(ray, target, upAxis, distance * 3);
  return pointAlong(ray, level ?? distance);
}

/** Brings positions into view, from the direction that the camera has. */
export function frame(camera: Camera, positions: readonly Vec3[], closest?: number): void {
  camera.set(framing(camera, positions, closest));
}

/** Where `frame` would put the camera. */
export function framing(
  camera: Camera,
  positions: readonly Vec3[],
  closest = closestFraming,
): Pick<Viewpoint, "target" | "distance"> {
  const axes = [camera.right, camera.up, camera.forward];
  const [first] = positions;
  if (!first) {
    return camera.viewpoint;
  }

  let target = first;
  for (const axis of axes) {
    const { min = 0, max = 0 } = extremesOf(positions.map((position) => dot(sub(position, first), axis))) ?? {};
    target = add(target, scale(axis, (min + max) / 2));
  }

  const tallness = Math.tan(fieldOfView / 2) * framedShare;
  const wideness = (tallness * camera.width) / camera.height;
  let distance = closest;
  for (const position of positions) {
    const [sideways = 0, upwards = 0, ahead = 0] = axes.map((axis) => dot(sub(position, target), axis));
    const needed = Math.max(Math.abs(sideways) / wideness, Math.abs(upwards) / tallness);
    distance = Math.max(distance, camera.viewpoint.orthographic ? needed : needed - ahead);
  }
  return { target, distance };
}

/** From the front, X runs to the right as it does from the top. From the side, Y does. */
const orthographicViews = {
  top: { yaw: -Math.PI / 2, pitch: -Math.PI / 2 },
  front: { yaw: -Math.PI / 2, pitch: 0 },
  side: { yaw: 0, pitch: 0 },
};

export type ViewName = "perspective" | keyof typeof orthographicViews;

/** Keeps the target and the scale. Perspective comes back at the angle that it last had. */
export function lookFrom(camera: Camera, name: ViewName): void {
  const { yaw, pitch } = name === "perspective" ? camera.lastPerspective : orthographicViews[name];
  camera.set({ yaw, pitch, orthographic: name !== "perspective" });
}

export function viewOf(camera: Camera): ViewName {
  const { orthographic, yaw, pitch } = camera.viewpoint;
  const names = Object.keys(orthographicViews) as (keyof typeof orthographicViews)[];
  const flat = names.find((name) => orthographicViews[name].yaw === yaw && orthographicViews[name].pitch === pitch);
  return (orthographic && flat) || "perspective";
}
