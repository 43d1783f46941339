import { dot, length, type MutableVec3, set } from "../../core/math/vec";
import { maxCurvature, minSpeed } from "../../core/spline/constants.generated";
import { acceleration } from "../../core/spline/cubic";
import type { Curve, Place } from "../../core/spline/curve";
import type { Segment } from "../../core/spline/segment";

/** Which way the rail runs at a spot, and how it turns there. */
interface Bend {
  readonly tangent: MutableVec3;
  /** The change of the tangent in a centimetre. It points to the middle of the turn, and its length is 1/radius. */
  readonly curvature: MutableVec3;
}

const place: Place = { segment: 0, t: 0 };
const probed = newBend();

export function newBend(): Bend {
  return { tangent: [1, 0, 0], curvature: [0, 0, 0] };
}

export function bendAt(curve: Curve, distance: number, out: Bend): Bend {
  const segment = curve.segments[curve.placeAt(distance, place).segment];
  if (!segment || !bendOf(segment, place.t, out)) {
    curve.headingAt(distance, out.tangent);
    set(out.curvature, 0, 0, 0);
  }
  return out;
}

/** Curvature is the part of the second derivative that is across the rail, over the first one's length squared. */
function bendOf(segment: Segment, t: number, { tangent, curvature }: Bend): boolean {
  const speed = length(segment.velocityAt(t, tangent));
  if (speed < minSpeed) {
    return false;
  }
  set(tangent, tangent[0] / speed, tangent[1] / speed, tangent[2] / speed);

  const along = dot(acceleration(segment.cubic, t, curvature), tangent);
  for (const axis of [0, 1, 2] as const) {
    curvature[axis] = (curvature[axis] - along * tangent[axis]) / (speed * speed);
  }
  const excess = length(curvature) / maxCurvature;
  if (excess > 1) {
    set(curvature, curvature[0] / excess, curvature[1] / excess, curvature[2] / excess);
  }
  return true;
}

export function curvatureOf(segment: Segment, t: number): number {
  return bendOf(segment, t, probed) ? length(probed.curvature) : 0;
}
