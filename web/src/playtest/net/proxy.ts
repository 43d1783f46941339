import { Quaternion } from "three";
import type { Vec3 } from "../../core/document/records.generated";
import { add, length, lerp, scale, sub, zero } from "../../core/math/vec";
import type { Motion } from "../../sync/messages.generated";
import { Collider, clipped } from "../physics/collider";
import { decay, raised } from "../physics/vectors";
import { pulled } from "../rider/air";
import { basisFrom, quaternionOf, type Stance } from "../rider/stance";
import { type Car, frameOf, seenFrom } from "../world/car";
import type { World } from "../world/world";

/** In seconds. What is left of a misprediction halves in the first, and of a turn in the second. */
const errorHalfLife = 0.07;
const turnHalfLife = 0.04;
/** For how many seconds after a report its motion is carried on. A fall can be foreseen for longer than a walk. */
const foresight = { airborne: 1.5, other: 0.25 };
/** In centimetres. A greater jump is a respawn, and is not smoothed. */
const snapDistance = 1000;

/**
 * Another rider, as this tab shows them. An unseen ghost goes on from their last report, under local gravity.
 * What is shown is the ghost plus an error, which takes up the jump at each report and then dies away.
 */
export class RiderProxy {
  private motion: Motion;
  private car: Car | undefined;
  private ghost: Vec3;
  private velocity: Vec3;
  private error: Vec3 = zero;
  private rotation: Quaternion;
  private age = 0;

  constructor(
    motion: Motion,
    private readonly world: World,
  ) {
    this.motion = motion;
    this.car = world.car(motion.base);
    this.ghost = motion.position;
    this.velocity = motion.velocity;
    this.rotation = new Quaternion(...motion.rotation).normalize();
  }

  /** There is none while they are in a wagon that this tab does not have. */
  get stance(): Stance | undefined {
    const { car, velocity, motion } = this;
    if (motion.base && (!car || car.isGone)) {
      return undefined;
    }
    const position = add(this.ghost, this.error);
    return {
      car,
      position,
      velocity,
      basis: basisFrom(this.rotation),
      gait: motion.gait,
      isCrouched: !!motion.crouched,
    };
  }

  receive(motion: Motion): void {
    const shown = this.stance;
    const car = this.world.car(motion.base);
    if (car !== this.car) {
      const change = quaternionOf(frameOf(car).basis)
        .invert()
        .multiply(quaternionOf(frameOf(this.car).basis));
      this.rotation.premultiply(change);
    }

    const error = shown ? sub(seenFrom(car, shown), motion.position) : zero;
    this.error = length(error) < snapDistance ? error : zero;
    this.motion = motion;
    this.car = car;
    this.ghost = motion.position;
    this.velocity = motion.velocity;
    this.age = 0;
  }

  advance(seconds: number): void {
    if (this.motion.base && this.car !== this.world.car(this.motion.base)) {
      this.car = this.world.car(this.motion.base);
    }
    const horizon = this.motion.gait === "airborne" ? foresight.airborne : foresight.other;
    const foreseen = Math.min(seconds, horizon - this.age);
    this.age += seconds;
    if (foreseen > 0) {
      this.moveGhost(foreseen);
    } else {
      this.velocity = zero;
    }

    this.error = scale(this.error, decay(seconds, errorHalfLife));
    this.rotation.slerp(new Quaternion(...this.motion.rotation).normalize(), 1 - decay(seconds, turnHalfLife));
  }

  private moveGhost(seconds: number): void {
    const { rules } = this.world;
    const { gait } = this.motion;
    const velocity = gait === "airborne" ? pulled(this.velocity, rules, seconds) : this.velocity;
    const move = scale(lerp(this.velocity, velocity, 0.5), seconds);
    if (length(move) === 0 || gait === "grinding" || gait === "homing") {
      this.ghost = add(this.ghost, move);
      return;
    }

    const middle = { car: this.car, position: raised(this.ghost, rules.height / 2) };
    const collider = new Collider(rules, this.world.around(middle, rules.height + length(move)));
    const { position, normals } = collider.slide(this.ghost, move);
    this.ghost = position;
    this.velocity = clipped(velocity, normals);
  }
}
