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
  /** The ops already move what is on the rail. Operations that reverse, cut or join rail do that themselves. */
  skipsKeepInPlace?: boolean;
}

export interface PlanRefusal {
  problem: string;
  /** The largest value that would fit. */
  largest?: number;
}

export type PlanResult = Plan | PlanRefusal;

export function isRefusal<T extends object>(outcome: T | PlanRefusal): outcome is PlanRefusal {
  return "problem" in outcome;
}
