import type { Vec3 } from "../../core/document/records.generated";
import { normalize } from "../../core/math/vec";
import type { Contact } from "../physics/collider";
import { advanced, flat, raised } from "../physics/vectors";
import type { Obstacle } from "../world/obstacle";
import type { Footing, Step } from "./body";

// How far over an edge, and in from it, its top is felt for. In centimetres.
const feelAbove = 1;
const feelInward = 0.2;

/** What a contact under the capsule gives to stand on, unless that is too steep. */
export function footingAt(contact: Contact<Obstacle>, { collider, rules }: Step): Footing | undefined {
  if (contact.normal[2] <= 0) {
    return undefined;
  }
  const top = surfaceNear(contact, collider.things);
  const normal = top[2] > contact.normal[2] ? top : contact.normal;
  return normal[2] >= rules.flatEnough ? { obstacle: contact.thing, normal, level: contact.point[2] } : undefined;
}

/** A round foot meets a ledge at a slant, however level the ledge is. */
function surfaceNear({ point, normal }: Contact<Obstacle>, obstacles: readonly Obstacle[]): Vec3 {
  const over = advanced(raised(point, feelAbove), normalize(flat(normal)), -feelInward);
  const probes = obstacles.map(({ shape }) => shape(over));
  return probes.reduce((nearest, probe) => (probe.gap < nearest.gap ? probe : nearest)).normal;
}
