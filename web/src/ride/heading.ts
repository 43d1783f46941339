import type { Vec3 } from "../document/records.generated";
import { clamp } from "./clamp";
import type { Curve, Place } from "./curve";
import { itemAt } from "./list";
import type { Segment } from "./segment";
import { hasSegment, wrap } from "./shape";
import { type MutableVec3, set } from "./vec";

/** The level part of a unit direction under which it counts as vertical. */
const levelTolerance = 1e-6;

/** Ever further from a parameter. A cubic that is vertical at all of these is vertical throughout. */
const probes = [0, -0.01, 0.01, -0.1, 0.1, -0.5, 0.5];

const scratchPlace: Place = { segment: 0, t: 0 };

/** Writes the unit vector along the level part of v. If v is vertical or zero, it returns false instead. */
export function level(v: Vec3, out: MutableVec3): boolean {
  const size = Math.sqrt(v[0] * v[0] + v[1] * v[1]);
  if (size <= levelTolerance * Math.abs(v[2]) || size < levelTolerance) {
    return false;
  }
  set(out, v[0] / size, v[1] / size, 0);
  return true;
}

/** Writes the heading of the nearest rail to a normalized distance that is not vertical, if there is any. */
export function findHeading(curve: Curve, distance: number, out: MutableVec3): boolean {
  const { shape, segments } = curve;
  if (segments.length === 0) {
    return false;
  }

  const { segment, t } = curve.placeAt(distance, scratchPlace);
  let found = headingNear(itemAt(segments, segment), t, out);

  // Walk outwards, always on the side that is nearer.
  let behind = segment - 1;
  let behindGap = distance - curve.knotDistance(segment);
  let ahead = segment + 1;
  let aheadGap = curve.knotDistance(ahead) - distance;
  for (let visited = 1; !found && visited < segments.length; visited++) {
    if (hasSegment(shape, behind) && (behindGap <= aheadGap || !hasSegment(shape, ahead))) {
      const next = itemAt(segments, wrap(shape, behind--));
      behindGap += next.length;
      found = headingNear(next, 1, out);
    } else {
      const next = itemAt(segments, wrap(shape, ahead++));
      aheadGap += next.length;
      found = headingNear(next, 0, out);
    }
  }
  return found;
}

function headingNear(segment: Segment, t: number, out: MutableVec3): boolean {
  for (const probe of probes) {
    if (level(segment.velocityAt(clamp(t + probe, 0, 1), out), out)) {
      return true;
    }
  }
  return false;
}
