import type { Vec3 } from "../src/document/records.generated";
import { distance } from "../src/ride/vec";

/** What every contender is measured on. cmd/bench/workload.go makes it, and describes each field. */
export interface Workload {
  readonly line: readonly Vec3[];
  readonly long: readonly Vec3[];
  readonly distances: readonly number[];
  readonly targets: readonly Vec3[];
  readonly truth: readonly { readonly distance: number; readonly position: Vec3 }[];
  readonly dragPoints: number;
  readonly dragStations: readonly Vec3[];
}

/** How far, in cm, a lookup strays from the true position at worst. */
export function worstError({ truth }: Workload, positionAt: (distance: number) => Vec3): number {
  return Math.max(...truth.map((sample) => distance(positionAt(sample.distance), sample.position)));
}
