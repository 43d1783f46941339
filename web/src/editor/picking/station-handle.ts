import type { Vec3 } from "../../core/document/records.generated";
import type { BakedStation } from "../../core/ride/track";

/** Where a station's handle is: where it was placed by hand, or else its stop. */
export function stationHandlePosition(station: BakedStation): Vec3 {
  return station.record.position ?? station.railPoint;
}
