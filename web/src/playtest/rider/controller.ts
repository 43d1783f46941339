import { length } from "../../core/math/vec";
import { Collider } from "../physics/collider";
import { inWorld } from "../world/live-wagon";
import type { Obstacle } from "../world/obstacle";
import type { World } from "../world/world";
import { fly, jumpAgain } from "./air";
import type { Body, Intent, Step } from "./body";
import { grind, grindIfOnRail } from "./grind";
import { flyToRail, homingTarget, startHoming } from "./homing-jump";
import { baseFor, setBase } from "./moving-base";
import { jump, walk } from "./walk";
import { jumpOffWall, runOnWall, startWallRun, wallProbeScale } from "./wall-run";

/** In seconds. A frame is cut into steps of at most `maxStepTime`, and counts as at most `maxFrameTime`. */
const maxStepTime = 1 / 120;
export const maxFrameTime = 0.25;

/** How much further than the fall limit a rider falls, in centimetres, before it is plain that they will not land. */
const extraFallDepth = 3000;
/** In centimetres. An overlap of less than this is only a touch. */
const overlapTolerance = 1;

/** Moves one rider by their input. It does not depend on the page or the network. */
export class Controller {
  /** They have fallen too far, and are to respawn. */
  hasFallen = false;
  /** They have stood on something since they spawned, not counting the end of a fall that was too long. */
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
    if (body.wagon?.isGone) {
      setBase(body, undefined);
    }

    const total = Math.min(frameSeconds, maxFrameTime);
    const count = Math.max(Math.ceil(total / maxStepTime - 1e-9), 1);
    const seconds = total / count;
    const reachIn = (time: number) =>
      this.topSpeedAfter(time) * time + Math.max(rules.stepHeight, wallProbeScale * rules.radius);

    let wagon = body.wagon;
    const gather = () => this.colliderWithin(rules.height + reachIn(total));
    let nearby = gather();
    for (let i = 0; i < count; i++) {
      if (wagon !== body.wagon) {
        [wagon, nearby] = [body.wagon, gather()];
      }
      // On a rail the capsule may be at any angle.
      const collider = body.mode.name === "grinding" ? nearby : nearby.within(body.position, reachIn(seconds));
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
    body.isCrouched = intent.crouches && body.mode.name === "grinding";

    if (body.mode.name !== "grinding" && body.mode.name !== "homing") {
      body.position = collider.depenetrate(body.position);
    }
    if (intent.jumps) {
      handleJump(step);
    }
    move(step);

    if (body.mode.name === "airborne") {
      startWallRun(step);
    } else if (body.mode.name === "walking") {
      body.hasSecondJump = true;
      const { obstacle } = body.mode.floor;
      const isGrinding = grindIfOnRail({ thing: obstacle, point: body.position, normal: [0, 0, 1] }, step);
      body.lastRail = obstacle.rail && !isGrinding ? body.lastRail : undefined;
    }
  }

  /** A crate that lands on a rider is no obstacle until they step out of it, or it could squeeze them through a wall. */
  private colliderWithin(reach: number): Collider<Obstacle> {
    const { body, world } = this;
    const all = new Collider(world.rules, world.around(body.middle(world.rules), reach));
    const isSolid = (thing: Obstacle) => !thing.crate || all.contactWith(thing, body.position).gap > -overlapTolerance;
    return new Collider(world.rules, all.things.filter(isSolid));
  }

  /** A bound, for choosing what is near enough to matter. */
  private topSpeedAfter(seconds: number): number {
    const { fallAcceleration, walkAcceleration, jumpSpeed, doubleJumpHeight, walkSpeed, grindSpeed } = this.world.rules;
    const burst = Math.max(jumpSpeed + walkSpeed, Math.sqrt(2 * fallAcceleration * doubleJumpHeight));
    const gained = Math.min(fallAcceleration + walkAcceleration, 10_000) * seconds;
    return Math.max(length(this.body.velocity), grindSpeed) + burst + gained;
  }

  private watchFall(): void {
    const { body } = this;
    const height = inWorld(body)[2];
    const drop = this.supportedAt - height;
    const { fallLimit } = this.world.rules;

    this.hasFallen ||= drop > (body.mode.name === "walking" && !body.wagon ? fallLimit : fallLimit + extraFallDepth);
    if (body.mode.name !== "airborne" || body.wagon) {
      this.supportedAt = height;
      this.hasStood ||= !this.hasFallen;
    }
  }
}

/** Handles the jump key. On a rail, `grind` handles it instead. */
function handleJump(step: Step): void {
  const { body, rules, world } = step;
  const { mode } = body;
  if (mode.name === "walking" || (mode.name === "airborne" && mode.isWedged)) {
    jump(step);
  } else if (mode.name === "wallRunning") {
    jumpOffWall(step, mode);
  } else if (mode.name === "airborne") {
    const target = homingTarget(body, world);
    if (target) {
      startHoming(step, target);
    } else if (rules.doubleJump && body.hasSecondJump) {
      jumpAgain(step);
    }
  }
}

function move(step: Step): void {
  const { mode } = step.body;
  if (mode.name === "walking") {
    walk(step, mode);
  } else if (mode.name === "airborne") {
    fly(step, mode);
  } else if (mode.name === "wallRunning") {
    runOnWall(step, mode);
  } else if (mode.name === "homing") {
    flyToRail(step, mode);
  } else {
    grind(step, mode);
  }
}
