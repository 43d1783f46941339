import type { Vec3 } from "../../core/document/records.generated";
import { distance, dot, flat, length, lerp, normalize, scale } from "../../core/math/vec";
import { type Contact, clipped, type Slide, skin } from "../physics/collider";
import { alongSlope, movedTowards, raised } from "../physics/vectors";
import type { Obstacle } from "../world/obstacle";
import { type Floor, inputDirection, inputSpeed, type Step, type Walking } from "./body";
import { floorAt } from "./floor";

/** Where a stride ends. It has no floor if it ends over a drop. */
interface Stride extends Slide<Obstacle> {
  readonly floor: Floor | undefined;
}

/** Moves a rider along the ground, at the same speed on any slope that they can stand on. */
export function walk(step: Step, mode: Walking): void {
  const { body, rules, seconds } = step;
  const targetVelocity = alongSlope(scale(inputDirection(step), inputSpeed(step)), mode.floor.normal);
  const before = body.velocity;
  const after = movedTowards(before, targetVelocity, rules.walkAcceleration * seconds);
  const move = scale(lerp(before, after, 0.5), seconds);

  const plain = stride(step, mode, move, 0);
  const isBlocked = plain.contacts.some((contact) => isWall(contact, step));
  const stepped = isBlocked ? stride(step, mode, move, rules.stepHeight) : undefined;
  const progress = ({ position }: Stride) => distance(flat(position), flat(body.position));
  const taken = stepped?.floor && progress(stepped) > progress(plain) + 1e-6 ? stepped : plain;

  const walls = taken.contacts.filter((contact) => isWall(contact, step)).map((contact) => planeOf(contact, step));
  body.position = taken.position;
  body.velocity = clipped(after, walls);
  if (taken.floor) {
    mode.floor = taken.floor;
    body.velocity = alongSlope(body.velocity, taken.floor.normal);
  } else {
    body.mode = { name: "airborne" };
  }
}

/** Goes up by `lift`, then along, and then down to whatever is underfoot. */
function stride(step: Step, { floor: last }: Walking, move: Vec3, lift: number): Stride {
  const { body, collider, rules } = step;
  const start = lift > 0 ? collider.sweep(body.position, [0, 0, lift]).position : body.position;
  const slid = collider.slide(start, lift > 0 ? flat(move) : move, (contact) => planeOf(contact, step));

  // The ground may fall away by a step, or as steeply as can be walked.
  const slack = length(move) / rules.minFloorNormalZ + 2 * skin;
  const drop = start[2] - body.position[2] + rules.stepHeight + slack;
  const { position, contact } = collider.sweep(slid.position, [0, 0, -drop]);
  const floor = contact && floorAt(contact, step);
  if (!contact || !floor) {
    return { ...slid, floor: undefined };
  }

  const isTooHigh = lift > 0 && floor.level - last.level > rules.stepHeight + 2 * skin;
  const isPastEdge = isWall(contact, step) && dot(flat(move), contact.normal) > 0;
  return isTooHigh || isPastEdge ? { ...slid, floor: undefined } : { ...slid, position, floor };
}

function isWall({ normal }: Contact<Obstacle>, { rules }: Step): boolean {
  return normal[2] < rules.minFloorNormalZ;
}

/** A slope that is too steep to walk up counts as vertical, or pushing against it would climb it. */
function planeOf(contact: Contact<Obstacle>, step: Step): Vec3 {
  const upright = normalize(flat(contact.normal));
  return isWall(contact, step) && length(upright) > 0 ? upright : contact.normal;
}

/** A run uphill adds to a jump, and a run downhill takes nothing from it. */
export function jump({ body, rules }: Step): void {
  body.velocity = raised(flat(body.velocity), Math.max(body.velocity[2], 0) + rules.jumpSpeed);
  body.mode = { name: "airborne" };
}
