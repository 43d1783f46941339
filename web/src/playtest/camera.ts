import type { Vec3 } from "../core/document/records.generated";
import { anglesOf, type Basis, basisOf, outOfBasis, radiansPerDegree, rotated } from "../core/math/rotation";
import { cross, dot, length, normalize, scale } from "../core/math/vec";
import type { Viewpoint } from "../editor/view/camera";
import { Collider } from "./physics/collider";
import { vectorIn, worldFrame } from "./physics/frame";
import { advanced, decay, raised } from "./physics/vectors";
import type { Body } from "./rider/body";
import { frameOf, inWorld, type Place } from "./world/car";
import type { World } from "./world/world";

/** As shares of the rider's height. */
const eyeHeight = { standing: 0.92, crouched: 0.6 };
const boomLength = 2.4;
const boomRise = 0.05;
const boomAside = 0.25;
/** It keeps the camera inside a loop. */
const railRise = 0.4;

/** How far ahead, in centimetres, eyes count as looking. Fog, shadows and the near plane go by it. */
const focus = 1500;
/** In degrees, away from a wall that is being run along. */
const wallLean = 9;
/** In seconds. */
const easing = 0.08;

/** The camera of a rider. It is always exactly where they are: only its roll, a crouch and its boom are eased. */
export class Eyes {
  private readonly shoulder: Arm;
  private readonly boom: Arm;
  private onRail = 0;
  private crouch = 0;
  private lean = 0;
  /** In degrees: what is left of the roll that a change of mount would have made at once. */
  private rollLag = 0;
  private last: { readonly mount: unknown; readonly up: Vec3 } | undefined;

  constructor(private readonly world: World) {
    this.shoulder = new Arm(world);
    this.boom = new Arm(world);
  }

  /** From any nearer, the rider's own back would fill the picture. */
  get seesRider(): boolean {
    return this.boom.length > this.world.rules.height;
  }

  viewpoint(body: Body, isThirdPerson: boolean, seconds: number): Viewpoint {
    const eased = (now: number, goal: number) => goal + (now - goal) * decay(seconds, easing);
    this.crouch = eased(this.crouch, Number(body.isCrouched));
    this.onRail = eased(this.onRail, Number(body.gait.name === "grinding"));

    const [forward, right, up] = viewOf(body);
    const wallSide = body.gait.name === "wallRunning" ? -Math.sign(dot(body.gait.normal, right)) : 0;
    this.lean = eased(this.lean, wallLean * wallSide);

    const mount = body.gait.name === "grinding" ? body.gait : body.car;
    if (this.last && this.last.mount !== mount) {
      this.rollLag = Math.atan2(dot(cross(up, this.last.up), forward), dot(up, this.last.up)) / radiansPerDegree;
    }
    this.rollLag = eased(this.rollLag, 0);
    this.last = { mount, up: rotated(up, forward, this.rollLag) };

    const tipped = (axis: Vec3) => rotated(axis, forward, this.rollLag + this.lean);
    const [roll, pitch, yaw] = scale(anglesOf([forward, tipped(right), tipped(up)]), radiansPerDegree);
    const eye = this.eyeOf(body, isThirdPerson, [forward, right, up], seconds);
    return { target: advanced(eye, forward, focus), distance: focus, yaw, pitch, roll, orthographic: false };
  }

  /** In the third person it goes out to the shoulder and then back, each as far as walls let it. */
  private eyeOf(body: Body, isThirdPerson: boolean, view: Basis, seconds: number): Vec3 {
    const { height } = this.world.rules;
    const { car } = body;
    const inCar = (vector: Vec3) => vectorIn(frameOf(car), vector, worldFrame);
    const share = eyeHeight.standing + (eyeHeight.crouched - eyeHeight.standing) * this.crouch;
    const head = advanced(body.position, inCar(body.mount[2]), share * height);

    const reach = isThirdPerson ? height : 0;
    const shoulderWay = inCar(outOfBasis([0, boomAside, boomRise + railRise * this.onRail], view));
    const shoulder = this.shoulder.end({ car, position: head }, shoulderWay, reach, seconds);
    return inWorld(this.boom.end(shoulder, inCar(outOfBasis([-boomLength, 0, 0], view)), reach, seconds));
  }
}

/** One stretch of the way from a rider's head to the camera. */
class Arm {
  /** In centimetres. */
  length = 0;

  constructor(private readonly world: World) {}

  /** It would end at `way` times `reach` from its start. */
  end(start: Place, way: Vec3, reach: number, seconds: number): Place {
    const whole = length(way) * reach;
    const room = whole > 0 ? whole * this.clearShare(start, scale(way, reach)) : 0;

    // It comes in at once, so that it is never in a wall, and goes out gently.
    this.length = Math.min(room, room + (this.length - room) * decay(seconds, easing));
    return { car: start.car, position: advanced(start.position, normalize(way), this.length) };
  }

  private clearShare(start: Place, move: Vec3): number {
    const { radius } = this.world.rules;
    const ball = { radius: radius / 2, height: radius };
    const obstacles = this.world.around(start, length(move) + radius).filter(({ rail }) => !rail);
    return new Collider(ball, obstacles).sweep(raised(start.position, -ball.radius), move).share;
  }
}

function viewOf({ pitch, yaw, mount }: Body): Basis {
  const [forward, right, up] = basisOf([0, pitch, yaw]);
  return [outOfBasis(forward, mount), outOfBasis(right, mount), outOfBasis(up, mount)];
}
