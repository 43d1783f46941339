import type { Vec3 } from "../../core/document/records.generated";
import { anglesOf, type Basis, basisOf, intoBasis, outOfBasis } from "../../core/math/rotation";
import { cross, zero } from "../../core/math/vec";
import { framesOf } from "../../core/ride/rail-frames";
import type { BakedTrack } from "../../core/ride/track";
import type { Collider } from "../physics/collider";
import { advanced, raised } from "../physics/vectors";
import { type Car, frameOf, type Place } from "../world/car";
import type { Obstacle } from "../world/obstacle";
import type { Rules } from "../world/rules";
import type { World } from "../world/world";

/** What a rider stands on. */
export interface Footing {
  readonly obstacle: Obstacle;
  /** That of the surface, which on a ledge is not that of the edge that the capsule touches. */
  readonly normal: Vec3;
  /** The height of the spot that is touched. */
  readonly level: number;
}

export interface Walking {
  readonly name: "walking";
  footing: Footing;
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
export interface Perch {
  track: BakedTrack;
  distance: number;
}

export interface Homing extends Perch {
  readonly name: "homing";
}

export interface Grinding extends Perch {
  readonly name: "grinding";
  /** Negative towards lower distances. */
  speed: number;
}

export type Gait = Walking | Airborne | WallRunning | Homing | Grinding;

/** What a rider's hands ask for. */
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
  gait: Gait = { name: "airborne" };
  /** Where they look, in degrees from their `mount`. */
  pitch = 0;
  isCrouched = false;

  hasSecondJump = true;
  /** The seconds since they last ran on a wall, left a grind rail, or touched a slope that is too steep. */
  readonly since = { wall: Number.POSITIVE_INFINITY, rail: Number.POSITIVE_INFINITY, slope: Number.POSITIVE_INFINITY };
  /** The id of the grind rail that they have left, until they next land. */
  lastRail: string | undefined;

  constructor(
    public car: Car | undefined,
    /** Of their feet. */
    public position: Vec3,
    public yaw: number,
  ) {}

  /** What they turn with: the world, their wagon, or the rail that they grind. */
  get mount(): Basis {
    if (this.gait.name !== "grinding") {
      return frameOf(this.car).basis;
    }
    const { forward, up } = framesOf(this.gait.track).at(this.gait.distance);
    return [forward, cross(up, forward), up];
  }

  /** Where they look, in the world. */
  get gaze(): Vec3 {
    return outOfBasis(basisOf([0, this.pitch, this.yaw])[0], this.mount);
  }

  middle({ height }: Rules): Place {
    const isOnRail = this.gait.name === "grinding";
    const position = isOnRail ? advanced(this.position, this.mount[2], height / 2) : raised(this.position, height / 2);
    return { car: this.car, position };
  }

  /** Changes the mount, and leaves them looking where they were. */
  remount(change: () => void): void {
    const { gaze } = this;
    change();
    const local = intoBasis(gaze, this.mount);
    [, this.pitch, this.yaw] = anglesOf([local, zero, zero]);
  }
}
