import type { Vec3 } from "../../core/document/records.generated";
import { clamp } from "../../core/math/clamp";
import type { RailSpan } from "../../core/ride/track";
import type { Curve } from "../../core/spline/curve";
import type { Camera } from "../../editor/view/camera";
import { spotsAlong } from "../../editor/view/record-bounds";

/** In pixels. */
const chordLength = 6;

/** Samples a stretch of rail as coarsely as its size on screen allows. It gives nothing if that is out of view. */
export function railPolyline({ from, length }: RailSpan, curve: Curve, camera: Camera): Vec3[] {
  // No part of it is further from its middle than half its length.
  const middle = camera.project(curve.positionAt(from + length / 2));
  const nearestDepth = camera.viewpoint.orthographic ? middle.depth : middle.depth - length / 2;
  if (nearestDepth <= 0) {
    return middle.depth + length / 2 > 0 ? sampleRail(curve, from, length) : [];
  }
  const pixels = (length * camera.focalLength) / nearestDepth;
  return camera.sees(middle, pixels + chordLength) ? sampleRail(curve, from, length, pixels / chordLength) : [];
}

/** Positions along a rail, close enough together to draw it by. `maxSteps` saves work on what looks small. */
export function sampleRail(curve: Curve, from: number, length: number, maxSteps = 1500): Vec3[] {
  const share = curve.length > 0 ? length / curve.length : 0;
  const forShape = clamp(share * curve.segments.length * 16, 16, 1500);
  return spotsAlong(curve, from, length, Math.ceil(clamp(maxSteps, 1, forShape)));
}
