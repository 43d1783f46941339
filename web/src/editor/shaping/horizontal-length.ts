import type { Vec3 } from "../../core/document/records.generated";
import type { Hermite } from "../../core/spline/cubic";
import { Segment } from "../../core/spline/segment";

/** The length of a segment as seen from above. */
export function horizontalLength({ start, leave, end, arrive }: Hermite): number {
  return new Segment({ start: flat(start), leave: flat(leave), end: flat(end), arrive: flat(arrive) }).length;
}

function flat([x, y]: Vec3): Vec3 {
  return [x, y, 0];
}
