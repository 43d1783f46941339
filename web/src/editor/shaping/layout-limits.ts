import { fieldsOf } from "../../core/document/defaults";
import { schema } from "../../core/document/fields.generated";
import { type Kind, listNames } from "../../core/document/key";
import type { Op } from "../../core/document/op";
import type { Layout } from "../../core/document/records.generated";
import { formatCount } from "../../core/format/plurals";
import { groupBy } from "../../core/math/list";
import type { BakedTrack } from "../../core/ride/track";
import type { Plan, PlanRefusal, PlanResult } from "./plan";

/**
 * Passes a plan on, unless the server would refuse it for a number out of range or for
 * too many records. Given only a track, it counts that track's points, and the server the rest.
 */
export function withinLimits(scope: Layout | BakedTrack, plan: Plan): PlanResult {
  if (!plan.ops.every(isInRange)) {
    return { problem: "That would reach beyond the edge of the world" };
  }

  for (const [kind, ops] of groupBy(plan.ops, (op) => op.kind)) {
    const created = ops.filter(({ op }) => op === "create").length;
    const deleted = ops.filter(({ op }) => op === "delete").length;
    if (kind !== "layout" && countOf(scope, kind) + created - deleted > schema[kind].limit) {
      return tooMany(kind);
    }
  }
  return plan;
}

export function tooMany(kind: Kind): PlanRefusal {
  return { problem: `A layout may hold at most ${formatCount(schema[kind].limit, kind)}` };
}

function isInRange({ kind, fields = {} }: Op): boolean {
  return fieldsOf(kind).every(({ name, range }) => {
    const numbers = [fields[name]].flat().filter((value) => typeof value === "number");
    return !range || numbers.every((value) => value >= range.min && value <= range.max);
  });
}

function countOf(scope: Layout | BakedTrack, kind: Kind): number {
  if ("record" in scope) {
    return kind === "point" ? scope.record.points.length : 0;
  }
  if (kind === "point") {
    return scope.tracks.reduce((sum, track) => sum + track.points.length, 0);
  }
  return scope[listNames[kind]].length;
}
