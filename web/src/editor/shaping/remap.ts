import { applyOps } from "../../core/document/apply";
import { keyOf } from "../../core/document/key";
import { remove } from "../../core/document/op";
import { groupBy } from "../../core/math/list";
import { bakeLine, type Line } from "../../core/ride/line";
import { trackOps } from "./diff-records";
import { withinLimits } from "./layout-limits";
import type { PlanResult } from "./plan";
import type { RailMapping } from "./rail-mapping";
import { stationOps } from "./remap-stations";
import { trainOps } from "./remap-trains";
import { anchoredOps } from "./remap-zones-and-markers";
import { UniqueNames } from "./unique-names";

/**
 * The plan that turns the source tracks of some mappings into their targets, and keeps stations, zones, markers
 * and trains where they are in the world. A source that is no target is deleted.
 */
export function planRemap(line: Line, mappings: readonly RailMapping[], message: string): PlanResult {
  const targets = [...new Set(mappings.map(({ target }) => target))];
  const sources = [...groupBy(mappings, ({ source }) => source)];
  const zoneNames = new UniqueNames(line.layout.zones);

  const railOps = [
    ...targets.flatMap((target) => trackOps(line.track(target.id)?.record, target)),
    ...sources.flatMap(([source, own]) => stationOps(source, own)),
    ...sources.flatMap(([source, own]) => anchoredOps(source, own, zoneNames)),
  ];
  const after = bakeLine(applyOps(line.layout, railOps), line);

  const emptied = sources.filter(([source]) => !targets.some(({ id }) => id === source.id));
  const ops = [
    ...railOps,
    ...sources.flatMap(([source, own]) => trainOps(line, source, own, after)),
    ...emptied.map(([source]) => remove(keyOf("track", source.id))),
  ];
  const select = targets.map(({ id }) => keyOf("track", id));
  return withinLimits(line.layout, { ops, select, message, skipsKeepInPlace: true });
}
