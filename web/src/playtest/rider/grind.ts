import type { Vec3 } from "../../core/document/records.generated";
import { clamp } from "../../core/math/clamp";
import { distance, dot, length, scale, sub } from "../../core/math/vec";
import { isGrindRail } from "../../core/ride/grind";
import { framesOf, type RailFrame } from "../../core/ride/rail-frames";
import { Collider, type Contact, clipped, skin } from "../physics/collider";
import { advanced, raised } from "../physics/vectors";
import { inWorld } from "../world/car";
import type { Obstacle } from "../world/obstacle";
import type { World } from "../world/world";
import { setBase } from "./base";
import type { Grinding, Perch, Step } from "./body";

/** The seconds for which a rail that was just left is only an obstacle. */
const railPause = 0.3;
/** In cm/s. With less than this along a rail, a rider goes the way that they look. */
const leastMomentum = 50;

/** The frame of a rider's feet, on top of the tube. */
export function frameOn({ track, distance }: Perch): RailFrame {
  const frame = framesOf(track).at(distance);
  return { ...frame, position: advanced(frame.position, frame.up, track.record.grindRadius + skin) };
}

/** Starts a grind if what a rider touched is a rail. A bump from right under an upright one is only a bump. */
export function mountRailAt(
  { thing, point, normal }: Pick<Contact<Obstacle>, "thing" | "point" | "normal">,
  step: Step,
): boolean {
  const { body, rules } = step;
  const track = thing.rail;
  if (!track || !rules.grind || (track.id === body.lastRail && body.since.rail < railPause)) {
    return false;
  }

  const perch = { track, distance: track.curve.nearest(inWorld({ car: body.car, position: point })) };
  const { position, up } = frameOn(perch);
  const isFromBelow = normal[2] < 0 && dot(normal, up) < -0.5;
  if (isFromBelow || distance(position, inWorld(body)) > 2 * rules.height) {
    return false;
  }
  setBase(body, undefined);
  startGrind(step, perch, false);
  return true;
}

/** On a gravity rail a rider keeps the speed that they bring along it, unless they are given a push. */
export function startGrind({ body, rules }: Step, perch: Perch, isPushed: boolean): void {
  const { position, forward } = frameOn(perch);
  const brought = dot(body.velocity, forward);
  const way = Math.abs(brought) > leastMomentum && !isPushed ? brought : dot(body.gaze, forward);
  const isSet = isPushed || perch.track.record.grind === "constant";
  const direction = (isPushed ? wayFromEnd(perch, rules.height) : undefined) ?? (way < 0 ? -1 : 1);
  const speed = isSet ? direction * rules.grindSpeed : brought;

  body.remount(() => {
    body.gait = { name: "grinding", track: perch.track, distance: perch.distance, speed };
  });
  body.position = position;
  body.velocity = scale(forward, speed);
  body.hasSecondJump = true;
}

/** Whoever flies to a rail's very end means to ride the rail, and not to be thrown straight off it. */
function wayFromEnd({ track: { curve }, distance }: Perch, margin: number): number | undefined {
  const isAtEnd = !curve.closed && Math.min(distance, curve.length - distance) < margin;
  return isAtEnd ? Math.sign(curve.length / 2 - distance) || 1 : undefined;
}

export function grind(step: Step, gait: Grinding): void {
  const { body, intent, rules, world, seconds } = step;
  if (!rules.grind || !followEdits(gait, world)) {
    leaveRail(step, gait, body.velocity);
    return;
  }

  // Half of the pull before the move and half after it keeps a rider's energy, however long they rock in a dip.
  const { curve } = gait.track;
  const from = body.middle(rules).position;
  accelerate(step, gait, seconds / 2);
  const reached = gait.distance + gait.speed * seconds;
  gait.distance = curve.normalize(reached);
  accelerate(step, gait, seconds / 2);

  const { position, forward, up } = frameOn(gait);
  body.position = position;
  body.velocity = scale(forward, gait.speed);

  const hit = obstacleOnTheWay(step, gait, from);
  if (hit) {
    leaveRail(step, gait, clipped(body.velocity, [hit.normal]), from);
  } else if (intent.jumps) {
    leaveRail(step, gait, advanced(body.velocity, up, rules.jumpSpeed));
  } else if (!curve.closed && reached !== gait.distance) {
    leaveRail(step, gait, body.velocity);
  }
}

function accelerate({ intent, rules }: Step, gait: Grinding, seconds: number): void {
  if (gait.track.record.grind === "constant") {
    gait.speed = gait.speed < 0 ? -rules.grindSpeed : rules.grindSpeed;
    return;
  }
  const pull = -rules.pull * frameOn(gait).forward[2];
  const isDownhill = pull * gait.speed > 0;
  const gain = intent.crouches && isDownhill ? rules.crouchGain : 1;
  const most = Math.max(rules.topSpeed, Math.abs(gait.speed));
  gait.speed = clamp(gait.speed + pull * gain * seconds, -most, most);
}

/** Only a ball round a rider's middle collides, since their capsule may be at any angle and a rail may lie on the ground. */
function obstacleOnTheWay({ body, collider, rules }: Step, gait: Grinding, from: Vec3): Contact<Obstacle> | undefined {
  const others = collider.things.filter(({ rail }) => rail?.id !== gait.track.id);
  const ball = new Collider({ radius: rules.radius, height: 2 * rules.radius }, others);
  const move = sub(body.middle(rules).position, from);
  return length(move) > 0 ? ball.sweep(raised(from, -rules.radius), move).contact : undefined;
}

/** A rider comes upright about their middle. */
function leaveRail({ body, rules }: Step, gait: Grinding, velocity: Vec3, middle = body.middle(rules).position): void {
  body.remount(() => {
    body.gait = { name: "airborne" };
  });
  body.position = raised(middle, -rules.height / 2);
  body.velocity = velocity;
  body.lastRail = gait.track.id;
  body.since.rail = 0;
}

/** Keeps a perch on a rail that someone is editing. It says whether the rail is still there. */
export function followEdits(perch: Perch & { speed?: number }, world: World): boolean {
  const track = world.line.track(perch.track.id);
  if (!track || !isGrindRail(track) || track.curve.length === 0) {
    return false;
  }
  const { distance, reversed } = track.follow(perch.track, perch.distance);
  Object.assign(perch, { track, distance });
  if (reversed && perch.speed !== undefined) {
    perch.speed = -perch.speed;
  }
  return true;
}
