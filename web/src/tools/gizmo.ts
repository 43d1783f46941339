import type { Vec3 } from "../document/records.generated";
import { clamp } from "../ride/clamp";
import { add, dot, normalize, scale, sub } from "../ride/vec";
import { type Camera, type Pixel, pixelsBetween } from "../view/camera";
import { alongLine, type Guide, inPlane } from "./guide";

export type Axis = 0 | 1 | 2;

export const axes = [0, 1, 2] as const;

export const axisDirections = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
] as const satisfies readonly Vec3[];

/** One part of the gizmo, as it is seen. The overlay draws these very shapes. */
export interface GizmoHandle {
  readonly name: string;
  readonly shape: "arrow" | "plane";
  /** The axis along an arrow, or across a plane. */
  readonly axis: Axis;
  readonly outline: readonly Pixel[];
  readonly guide: Guide;
}

// In pixels, for a part that is seen square on.
const armLength = 84;
const armStart = 16;
const shortestArm = 22;
const planeFrom = 24;
const planeTo = 40;
const reach = 7;

/** The cosine to the line of sight under which a plane is too thin to take hold of. */
const thinnestPlane = 0.3;

/** Arrows along the axes and squares between them, less any that is seen end on or edge on. */
export function moveGizmo(camera: Camera, origin: Vec3): GizmoHandle[] {
  const centre = camera.project(origin);
  if (!camera.sees(centre, armLength)) {
    return [];
  }
  const pixel = camera.pixelSizeAt(origin);
  const seen = (offset: Vec3): Pixel => camera.project(add(origin, scale(offset, pixel)));
  const sight = camera.viewpoint.orthographic ? camera.forward : normalize(sub(origin, camera.eye));

  const planes = axes.flatMap((axis): GizmoHandle[] => {
    const normal = axisDirections[axis];
    const [u, v] = axisDirections.filter((direction) => direction !== normal) as [Vec3, Vec3];
    const corner = (a: number, b: number) => seen(add(scale(u, a), scale(v, b)));
    const near = [corner(planeFrom, planeFrom), corner(planeTo, planeFrom)];
    const outline = [...near, corner(planeTo, planeTo), corner(planeFrom, planeTo)];
    const guide = inPlane(camera, origin, normal);
    const visible = Math.abs(dot(sight, normal)) > thinnestPlane;
    return visible ? [{ name: `plane ${axis}`, shape: "plane", axis, outline, guide }] : [];
  });

  const arrows = axes.flatMap((axis): GizmoHandle[] => {
    const tip = seen(scale(axisDirections[axis], armLength));
    const length = pixelsBetween(centre, tip);
    const outline = [between(centre, tip, Math.min(armStart / length, 0.5)), tip];
    const guide = alongLine(camera, origin, axisDirections[axis]);
    return length > shortestArm ? [{ name: `arrow ${axis}`, shape: "arrow", axis, outline, guide }] : [];
  });
  return [...planes, ...arrows];
}

export function pickGizmo(handles: readonly GizmoHandle[], pixel: Pixel): GizmoHandle | undefined {
  let best: GizmoHandle | undefined;
  let bestGap = reach;
  for (const handle of handles) {
    const gap = gapTo(handle, pixel);
    if (gap < bestGap) {
      best = handle;
      bestGap = gap;
    }
  }
  return best;
}

function gapTo({ shape, outline }: GizmoHandle, pixel: Pixel): number {
  const [first, , opposite] = outline;
  if (shape === "plane" && first && opposite) {
    const halfSide = (planeTo - planeFrom) / 2;
    return Math.max(pixelsBetween(between(first, opposite, 0.5), pixel) - halfSide / 2, 0);
  }
  return Math.min(...outline.slice(1).map((end, i) => gapToLine(outline[i] ?? end, end, pixel)));
}

function gapToLine(from: Pixel, to: Pixel, pixel: Pixel): number {
  const along = (pixel.x - from.x) * (to.x - from.x) + (pixel.y - from.y) * (to.y - from.y);
  const share = clamp(along / Math.max(pixelsBetween(from, to) ** 2, 1), 0, 1);
  return pixelsBetween(between(from, to, share), pixel);
}

function between(from: Pixel, to: Pixel, share: number): Pixel {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
