// This folder works out the edits that shape a line. Each is a pure function that
// returns ops, so one gesture is one edit and one undo step. Lengths are in cm and
// angles in degrees, and a grade is rise over level run.

import type { Key } from "../../core/document/key";
import type { Op } from "../../core/document/op";

export interface Plan {
  ops: Op[];
  /** What to select once the ops are applied. */
  select: Key[];
  /** A sentence for the designer. It holds no lengths, since their unit is a preference. */
  message: string;
  /** The ops already carry what is on the rail, as those must that reverse it or cut it. */
  carriesAll?: boolean;
}

export interface Refusal {
  problem: string;
  /** The largest value that would fit. */
  largest?: number;
}

export type Planned = Plan | Refusal;

export function isRefusal<T extends object>(outcome: T | Refusal): outcome is Refusal {
  return "problem" in outcome;
}
