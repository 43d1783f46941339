import { length } from "../../core/math/vec";
import { Collider } from "../physics/collider";
import { inWorld } from "../world/car";
import type { Obstacle } from "../world/obstacle";
import type { World } from "../world/world";
import { fly, jumpAgain } from "./air";
import { baseFor, setBase } from "./base";
import type { Body, Intent, Step } from "./body";
import { grind, mountRailAt } from "./grind";
import { home, homingTarget, startHoming } from "./homing";
import { jump, walk } from "./walk";
import { jumpOffWall, runOnWall, startWallRun, wallFeel } from "./wall-run";

/** In seconds. A frame is cut into steps no longer than the first, and one longer than the second is slowed down. */
const longestStep = 1 / 120;
export const longestFrame = 0.25;

/** How much further than the fall limit a rider falls, in centimetres, before it is plain that they will not land. */
const abyss = 3000;
/** In centimetres. An overlap of less than this is only a touch. */
const graze = 1;

/** Moves one rider by what they ask for. It knows nothing of the page or the network. */
export class Controller {
  /** They have fallen too far, and are to respawn. */
  hasFallen = false;
  /** Something has held them up since they were put down, other than the end of such a fall. */
  hasStood = false;
  /** The height in the world at which something last held them up. */
  private supportedAt: number;

  constructor(
    readonly body: Body,
    private readonly world: World,
  ) {
    this.supportedAt = inWorld(body)[2];
  }

  /** Call it once a frame, after the world has advanced. */
  advance(intent: Intent, frameSeconds: number): void {
    const { body, world } = this;
    const { rules } = world;
    if (body.car?.isGone) {
      setBase(body, undefined);
    }

    const total = Math.min(frameSeconds, longestFrame);
    const count = Math.max(Math.ceil(total / longestStep - 1e-9), 1);
    const seconds = total / count;
    const reachIn = (time: number) =>
      this.topSpeedAfter(time) * time + Math.max(rules.stepHeight, wallFeel * rules.radius);

    let car = body.car;
    const gather = () => this.colliderWithin(rules.height + reachIn(total));
    let nearby = gather();
    for (let i = 0; i < count; i++) {
      if (car !== body.car) {
        [car, nearby] = [body.car, gather()];
      }
      // On a rail the capsule may be at any angle.
      const collider = body.gait.name === "grinding" ? nearby : nearby.within(body.position, reachIn(seconds));
      this.step({ body, intent: { ...intent, jumps: intent.jumps && i === 0 }, rules, world, collider, seconds });
    }

    setBase(body, baseFor(body, world));
    this.watchFall();
  }

  private step(step: Step): void {
    const { body, collider, intent, seconds } = step;
    body.since.wall += seconds;
    body.since.rail += seconds;
    body.since.slope += seconds;
    body.isCrouched = intent.crouches && body.gait.name === "grinding";

    if (body.gait.name !== "grinding" && body.gait.name !== "homing") {
      body.position = collider.freed(body.position);
    }
    if (intent.jumps) {
      takeOff(step);
    }
    move(step);

    if (body.gait.name === "airborne") {
      startWallRun(step);
    } else if (body.gait.name === "walking") {
      body.hasSecondJump = true;
      const { obstacle } = body.gait.footing;
      const isGrinding = mountRailAt({ thing: obstacle, point: body.position, normal: [0, 0, 1] }, step);
      body.lastRail = obstacle.rail && !isGrinding ? body.lastRail : undefined;
    }
  }

  /** A crate that lands on a rider is no obstacle until they step out of it, or it could squeeze them through a wall. */
  private colliderWithin(reach: number): Collider<Obstacle> {
    const { body, world } = this;
    const all = new Collider(world.rules, world.around(body.middle(world.rules), reach));
    const isSolid = (thing: Obstacle) => !thing.crate || all.contactWith(thing, body.position).gap > -graze;
    return new Collider(world.rules, all.things.filter(isSolid));
  }

  /** A bound, for choosing what is near enough to matter. */
  private topSpeedAfter(seconds: number): number {
    const { pull, grip, jumpSpeed, doubleJumpHeight, walkSpeed, grindSpeed } = this.world.rules;
    const burst = Math.max(jumpSpeed + walkSpeed, Math.sqrt(2 * pull * doubleJumpHeight));
    return Math.max(length(this.body.velocity), grindSpeed) + burst + Math.min(pull + grip, 10_000) * seconds;
  }

  private watchFall(): void {
    const { body } = this;
    const height = inWorld(body)[2];
    const drop = this.supportedAt - height;
    const { fallLimit } = this.world.rules;

    this.hasFallen ||= drop > (body.gait.name === "walking" && !body.car ? fallLimit : fallLimit + abyss);
    if (body.gait.name !== "airborne" || body.car) {
      this.supportedAt = height;
      this.hasStood ||= !this.hasFallen;
    }
  }
}

/** What the jump key means. On a rail, the grind itself takes it. */
function takeOff(step: Step): void {
  const { body, rules, world } = step;
  const { gait } = body;
  if (gait.name === "walking" || (gait.name === "airborne" && gait.isWedged)) {
    jump(step);
  } else if (gait.name === "wallRunning") {
    jumpOffWall(step, gait);
  } else if (gait.name === "airborne") {
    const target = homingTarget(body, world);
    if (target) {
      startHoming(step, target);
    } else if (rules.doubleJump && body.hasSecondJump) {
      jumpAgain(step);
    }
  }
}

function move(step: Step): void {
  const { gait } = step.body;
  if (gait.name === "walking") {
    walk(step, gait);
  } else if (gait.name === "airborne") {
    fly(step, gait);
  } else if (gait.name === "wallRunning") {
    runOnWall(step, gait);
  } else if (gait.name === "homing") {
    home(step, gait);
  } else {
    grind(step, gait);
  }
}
