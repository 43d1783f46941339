import type { Vec3 } from "../../core/document/records.generated";
import { length, normalize, scale, sub } from "../../core/math/vec";
import type { BakedTrack } from "../../core/ride/track";
import { sameSpot } from "./constants.generated";

export type End = "start" | "end";

/** The unit vector in which the rail would run on beyond an end. A rail with no length has none. */
export function outwardDirection({ curve }: BakedTrack, end: End): Vec3 | undefined {
  const real = (segment: { length: number }) => segment.length > sameSpot;
  const segment = end === "end" ? curve.segments.findLast(real) : curve.segments.find(real);
  if (!segment) {
    return undefined;
  }

  const tangent = end === "end" ? segment.arrive : scale(segment.leave, -1);
  if (length(tangent) > sameSpot) {
    return normalize(tangent);
  }

  // A cubic whose tangent is zero comes in from its other Bézier handle, or failing that from its other end.
  const chord = end === "end" ? sub(segment.end, segment.start) : sub(segment.start, segment.end);
  const farTangent = end === "end" ? segment.leave : scale(segment.arrive, -1);
  const fromHandle = sub(chord, scale(farTangent, 1 / 3));
  return normalize(length(fromHandle) > sameSpot ? fromHandle : chord);
}
