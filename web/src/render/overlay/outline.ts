import type { Vec3 } from "../../core/document/records.generated";
import type { RailSpan } from "../../core/ride/track";
import type { Curve } from "../../core/spline/curve";
import type { Camera } from "../../editor/view/camera";
import { stretchOfRail } from "./highlights";

/** In pixels. */
const chordLength = 6;

/** Positions to draw a stretch by: as few as its size on screen needs, and none if it is out of view. */
export function outlineOf({ from, length }: RailSpan, curve: Curve, camera: Camera): Vec3[] {
  // No part of it is further from its middle than half its length.
  const middle = camera.project(curve.positionAt(from + length / 2));
  const leastDepth = camera.viewpoint.orthographic ? middle.depth : middle.depth - length / 2;
  if (leastDepth <= 0) {
    return middle.depth + length / 2 > 0 ? stretchOfRail(curve, from, length) : [];
  }
  const pixels = (length * camera.focalLength) / leastDepth;
  return camera.sees(middle, pixels + chordLength) ? stretchOfRail(curve, from, length, pixels / chordLength) : [];
}
