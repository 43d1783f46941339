import type { Vec3 } from "../core/document/records.generated";
import {
  anglesOf,
  type Basis,
  basisOf,
  basisOutOf,
  outOfBasis,
  radiansPerDegree,
  rotated,
} from "../core/math/rotation";
import { cross, dot, length, normalize, scale } from "../core/math/vec";
import type { Viewpoint } from "../editor/view/camera";
import { Collider } from "./physics/collider";
import { vectorIn, worldFrame } from "./physics/frame";
import { advanced, decay, raised } from "./physics/vectors";
import type { Body } from "./rider/body";
import { frameOf, inWorld, type Place } from "./world/live-wagon";
import type { World } from "./world/world";

/** As shares of the rider's height. */
const eyeHeight = { standing: 0.92, crouched: 0.6 };
const boomLength = 2.4;
const boomRise = 0.05;
const boomAside = 0.25;
/** It keeps the camera inside a loop. */
const railRise = 0.4;

/** The camera's target is this many centimetres ahead. The fog, the shadows and the near plane scale with it. */
const focus = 1500;
/** In degrees, away from a wall that is being run along. */
const wallLean = 9;
/** In seconds. */
const easing = 0.08;

/** The camera of a rider. It is always exactly where they are: only its roll, a crouch and its boom are eased. */
export class RiderCamera {
  private readonly shoulder: SpringArm;
  private readonly boom: SpringArm;
  private onRail = 0;
  private crouch = 0;
  private lean = 0;
  /** The roll, in degrees, that is still to be eased out after the rider has changed wagon or rail. */
  private rollLag = 0;
  private last: { readonly referenceBasis: unknown; readonly up: Vec3 } | undefined;

  constructor(private readonly world: World) {
    this.shoulder = new SpringArm(world);
    this.boom = new SpringArm(world);
  }

  /** From any nearer, the rider's own back would fill the view. */
  get seesRider(): boolean {
    return this.boom.length > this.world.rules.height;
  }

  viewpoint(body: Body, isThirdPerson: boolean, seconds: number): Viewpoint {
    const eased = (now: number, goal: number) => goal + (now - goal) * decay(seconds, easing);
    this.crouch = eased(this.crouch, Number(body.isCrouched));
    this.onRail = eased(this.onRail, Number(body.mode.name === "grinding"));

    const [forward, right, up] = basisOutOf(basisOf([0, body.pitch, body.yaw]), body.referenceBasis);
    const wallSide = body.mode.name === "wallRunning" ? -Math.sign(dot(body.mode.normal, right)) : 0;
    this.lean = eased(this.lean, wallLean * wallSide);

    const referenceBasis = body.mode.name === "grinding" ? body.mode : body.wagon;
    if (this.last && this.last.referenceBasis !== referenceBasis) {
      this.rollLag = Math.atan2(dot(cross(up, this.last.up), forward), dot(up, this.last.up)) / radiansPerDegree;
    }
    this.rollLag = eased(this.rollLag, 0);
    this.last = { referenceBasis, up: rotated(up, forward, this.rollLag) };

    const tipped = (axis: Vec3) => rotated(axis, forward, this.rollLag + this.lean);
    const [roll, pitch, yaw] = scale(anglesOf([forward, tipped(right), tipped(up)]), radiansPerDegree);
    const eye = this.eyeOf(body, isThirdPerson, [forward, right, up], seconds);
    return { target: advanced(eye, forward, focus), distance: focus, yaw, pitch, roll, orthographic: false };
  }

  /** In the third person it goes out to the shoulder and then back, each as far as walls let it. */
  private eyeOf(body: Body, isThirdPerson: boolean, view: Basis, seconds: number): Vec3 {
    const { height } = this.world.rules;
    const { wagon } = body;
    const inWagon = (vector: Vec3) => vectorIn(frameOf(wagon), vector, worldFrame);
    const share = eyeHeight.standing + (eyeHeight.crouched - eyeHeight.standing) * this.crouch;
    const head = advanced(body.position, inWagon(body.referenceBasis[2]), share * height);

    const reach = isThirdPerson ? height : 0;
    const shoulderWay = inWagon(outOfBasis([0, boomAside, boomRise + railRise * this.onRail], view));
    const shoulder = this.shoulder.end({ wagon, position: head }, shoulderWay, reach, seconds);
    return inWorld(this.boom.end(shoulder, inWagon(outOfBasis([-boomLength, 0, 0], view)), reach, seconds));
  }
}

/** One part of the way from a rider's head to the camera. It shortens to stay out of walls. */
class SpringArm {
  /** In centimetres. */
  length = 0;

  constructor(private readonly world: World) {}

  /** Gives the arm's end, which is at `way` times `reach` from its start if nothing is in the way. */
  end(start: Place, way: Vec3, reach: number, seconds: number): Place {
    const whole = length(way) * reach;
    const room = whole > 0 ? whole * this.clearShare(start, scale(way, reach)) : 0;

    // It comes in at once, so that it is never in a wall, and goes out gently.
    this.length = Math.min(room, room + (this.length - room) * decay(seconds, easing));
    return { wagon: start.wagon, position: advanced(start.position, normalize(way), this.length) };
  }

  private clearShare(start: Place, move: Vec3): number {
    const { radius } = this.world.rules;
    const ball = { radius: radius / 2, height: radius };
    const obstacles = this.world.around(start, length(move) + radius).filter(({ rail }) => !rail);
    return new Collider(ball, obstacles).sweep(raised(start.position, -ball.radius), move).share;
  }
}
