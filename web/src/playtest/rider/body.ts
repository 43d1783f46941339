import type { Vec3 } from "../../core/document/records.generated";
import { anglesOf, type Basis, basisOf, intoBasis, outOfBasis, rotatedAboutZ } from "../../core/math/rotation";
import { cross, normalize, zero } from "../../core/math/vec";
import { framesOf } from "../../core/ride/rail-frames";
import type { BakedTrack } from "../../core/ride/track";
import type { Collider } from "../physics/collider";
import { advanced, raised } from "../physics/vectors";
import { frameOf, type LiveWagon, type Place } from "../world/live-wagon";
import type { Rules } from "../world/movement-rules";
import type { Obstacle } from "../world/obstacle";
import type { World } from "../world/world";

/** What a rider stands on. */
export interface Floor {
  readonly obstacle: Obstacle;
  /** The normal of the surface. On a ledge, it differs from the normal of the edge that the capsule touches. */
  readonly normal: Vec3;
  /** The height of the spot that is touched. */
  readonly level: number;
}

export interface Walking {
  readonly name: "walking";
  floor: Floor;
}

export interface Airborne {
  readonly name: "airborne";
  /** Caught between slopes that are each too steep to stand on. A jump is the way out. */
  isWedged?: boolean;
}

export interface WallRunning {
  readonly name: "wallRunning";
  normal: Vec3;
  seconds: number;
}

/** A spot on a grind rail. */
export interface RailPosition {
  track: BakedTrack;
  distance: number;
}

export interface Homing extends RailPosition {
  readonly name: "homing";
}

export interface Grinding extends RailPosition {
  readonly name: "grinding";
  /** Negative towards lower distances. */
  speed: number;
}

export type MovementMode = Walking | Airborne | WallRunning | Homing | Grinding;

/** The player's movement input for one frame. */
export interface Intent {
  /** Each from −1 to 1, relative to where they face. */
  readonly ahead: number;
  readonly right: number;
  readonly runs: boolean;
  readonly crouches: boolean;
  /** True for the one step in which jump was pressed. */
  readonly jumps: boolean;
}

export const idle: Intent = { ahead: 0, right: 0, runs: false, crouches: false, jumps: false };

/** All that one small step of movement depends on. */
export interface Step {
  readonly body: Body;
  readonly intent: Intent;
  readonly rules: Rules;
  readonly world: World;
  readonly collider: Collider<Obstacle>;
  readonly seconds: number;
}

/** A rider's state. Positions and velocities are in the frame of their wagon, if they have one, where up is always Z. */
export class Body implements Place {
  velocity: Vec3 = zero;
  mode: MovementMode = { name: "airborne" };
  /** Where they look, in degrees from their `referenceBasis`. */
  pitch = 0;
  isCrouched = false;

  hasSecondJump = true;
  /** The seconds since they last ran on a wall, left a grind rail, or touched a slope that is too steep. */
  readonly since = { wall: Number.POSITIVE_INFINITY, rail: Number.POSITIVE_INFINITY, slope: Number.POSITIVE_INFINITY };
  /** The id of the grind rail that they have left, until they next land. */
  lastRail: string | undefined;

  constructor(
    public wagon: LiveWagon | undefined,
    /** The position of their feet. */
    public position: Vec3,
    public yaw: number,
  ) {}

  /** The axes that their view is relative to: those of the world, of their wagon, or of the rail that they grind. */
  get referenceBasis(): Basis {
    if (this.mode.name !== "grinding") {
      return frameOf(this.wagon).basis;
    }
    const { forward, up } = framesOf(this.mode.track).at(this.mode.distance);
    return [forward, cross(up, forward), up];
  }

  /** Where they look, in the world. */
  get lookDirection(): Vec3 {
    return outOfBasis(basisOf([0, this.pitch, this.yaw])[0], this.referenceBasis);
  }

  middle({ height }: Rules): Place {
    const isOnRail = this.mode.name === "grinding";
    const position = isOnRail
      ? advanced(this.position, this.referenceBasis[2], height / 2)
      : raised(this.position, height / 2);
    return { wagon: this.wagon, position };
  }

  /** Makes a change to `referenceBasis`, and keeps them looking the same way in the world. */
  keepLookDirection(change: () => void): void {
    const { lookDirection } = this;
    change();
    const local = intoBasis(lookDirection, this.referenceBasis);
    [, this.pitch, this.yaw] = anglesOf([local, zero, zero]);
  }
}

/** The level unit vector that a rider steers along, or zero. */
export function inputDirection({ body, intent }: Step): Vec3 {
  return rotatedAboutZ(normalize([intent.ahead, intent.right, 0]), body.yaw);
}

export function inputSpeed({ intent, rules }: Step): number {
  return intent.runs ? rules.runSpeed : rules.walkSpeed;
}
