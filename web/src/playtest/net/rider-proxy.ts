import { Quaternion } from "three";
import type { Vec3 } from "../../core/document/records.generated";
import { add, length, lerp, scale, sub, zero } from "../../core/math/vec";
import type { Motion } from "../../sync/messages.generated";
import { Collider, clipped } from "../physics/collider";
import { decay, raised } from "../physics/vectors";
import { withGravity } from "../rider/air";
import { basisFrom, quaternionOf, type RiderPose } from "../rider/pose";
import { frameOf, type LiveWagon, seenFrom } from "../world/live-wagon";
import type { World } from "../world/world";

/** In seconds. These are the half-lives of a position error and of a rotation error. */
const errorHalfLife = 0.07;
const turnHalfLife = 0.04;
/** How many seconds a report is extrapolated for. A fall is predictable for longer than a walk. */
const maxExtrapolation = { airborne: 1.5, other: 0.25 };
/** In centimetres. A greater jump is a respawn, and is not smoothed. */
const snapDistance = 1000;

/**
 * Another rider, as this tab shows them. Their last report is extrapolated under gravity. An error offset is added to
 * that, which absorbs the jump at each report and then decays.
 */
export class RiderProxy {
  private motion: Motion;
  private wagon: LiveWagon | undefined;
  private predicted: Vec3;
  private velocity: Vec3;
  private error: Vec3 = zero;
  private rotation: Quaternion;
  private age = 0;

  constructor(
    motion: Motion,
    private readonly world: World,
  ) {
    this.motion = motion;
    this.wagon = world.wagon(motion.base);
    this.predicted = motion.position;
    this.velocity = motion.velocity;
    this.rotation = new Quaternion(...motion.rotation).normalize();
  }

  /** There is none while they are in a wagon that this tab does not have. */
  get pose(): RiderPose | undefined {
    const { wagon, velocity, motion } = this;
    if (motion.base && (!wagon || wagon.isGone)) {
      return undefined;
    }
    const position = add(this.predicted, this.error);
    return {
      wagon,
      position,
      velocity,
      basis: basisFrom(this.rotation),
      mode: motion.gait,
      isCrouched: !!motion.crouched,
    };
  }

  receive(motion: Motion): void {
    const shown = this.pose;
    const wagon = this.world.wagon(motion.base);
    if (wagon !== this.wagon) {
      const [from, to] = [quaternionOf(frameOf(this.wagon).basis), quaternionOf(frameOf(wagon).basis)];
      this.rotation.premultiply(to.invert().multiply(from));
    }

    const error = shown ? sub(seenFrom(wagon, shown), motion.position) : zero;
    this.error = length(error) < snapDistance ? error : zero;
    this.motion = motion;
    this.wagon = wagon;
    this.predicted = motion.position;
    this.velocity = motion.velocity;
    this.age = 0;
  }

  advance(seconds: number): void {
    if (this.motion.base && this.wagon !== this.world.wagon(this.motion.base)) {
      this.wagon = this.world.wagon(this.motion.base);
    }
    const horizon = this.motion.gait === "airborne" ? maxExtrapolation.airborne : maxExtrapolation.other;
    const extrapolated = Math.min(seconds, horizon - this.age);
    this.age += seconds;
    if (extrapolated > 0) {
      this.extrapolate(extrapolated);
    } else {
      this.velocity = zero;
    }

    this.error = scale(this.error, decay(seconds, errorHalfLife));
    this.rotation.slerp(new Quaternion(...this.motion.rotation).normalize(), 1 - decay(seconds, turnHalfLife));
  }

  private extrapolate(seconds: number): void {
    const { rules } = this.world;
    const mode = this.motion.gait;
    const velocity = mode === "airborne" ? withGravity(this.velocity, rules, seconds) : this.velocity;
    const move = scale(lerp(this.velocity, velocity, 0.5), seconds);
    if (length(move) === 0 || mode === "grinding" || mode === "homing") {
      this.predicted = add(this.predicted, move);
      return;
    }

    const middle = { wagon: this.wagon, position: raised(this.predicted, rules.height / 2) };
    const collider = new Collider(rules, this.world.around(middle, rules.height + length(move)));
    const { position, normals } = collider.slide(this.predicted, move);
    this.predicted = position;
    this.velocity = clipped(velocity, normals);
  }
}
