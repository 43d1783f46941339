import type { Vec3 } from "../../core/document/records.generated";
import { flat, normalize } from "../../core/math/vec";
import type { Contact } from "../physics/collider";
import { advanced, raised } from "../physics/vectors";
import type { Obstacle } from "../world/obstacle";
import type { Floor, Step } from "./body";

// The top of a ledge is probed this many centimetres above its edge, and this far in from it.
const probeHeight = 1;
const probeInset = 0.2;

/** What a contact under the capsule gives to stand on, unless that is too steep. */
export function floorAt(contact: Contact<Obstacle>, { collider, rules }: Step): Floor | undefined {
  if (contact.normal[2] <= 0) {
    return undefined;
  }
  const top = surfaceNear(contact, collider.things);
  const normal = top[2] > contact.normal[2] ? top : contact.normal;
  return normal[2] >= rules.minFloorNormalZ ? { obstacle: contact.thing, normal, level: contact.point[2] } : undefined;
}

/** The capsule's round end touches a ledge at an angle even if the ledge is level, so its top is probed separately. */
function surfaceNear({ point, normal }: Contact<Obstacle>, obstacles: readonly Obstacle[]): Vec3 {
  const over = advanced(raised(point, probeHeight), normalize(flat(normal)), -probeInset);
  const probes = obstacles.map(({ shape }) => shape(over));
  return probes.reduce((nearest, probe) => (probe.gap < nearest.gap ? probe : nearest)).normal;
}
