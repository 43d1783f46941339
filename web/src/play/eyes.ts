import type { Vec3 } from "../document/records.generated";
import { cross, dot, scale } from "../ride/vec";
import type { Viewpoint } from "../view/camera";
import { anglesOf, type Basis, basisOf, outOfBasis, radiansPerDegree, rotated } from "../view/rotation";
import { Collider } from "./physics/collider";
import { vectorIn, worldFrame } from "./physics/frame";
import { advanced, decay, raised } from "./physics/vectors";
import type { Body } from "./rider/body";
import { frameOf, inWorld } from "./world/car";
import type { World } from "./world/world";

/** As shares of the rider's height. */
const eyeHeight = { standing: 0.92, crouched: 0.6 };
const boomLength = 2.4;
const boomRise = 0.05;
const boomAside = 0.25;

/** How far ahead, in centimetres, eyes count as looking. Fog, shadows and the near plane go by it. */
const focus = 1500;
/** In degrees, away from a wall that is being run along. */
const wallLean = 9;
/** In seconds. */
const easing = 0.08;

/** The camera of a rider. It is always exactly where they are: only its roll, a crouch and its boom are eased. */
export class Eyes {
  /** How far behind the rider's head the camera is, in centimetres. */
  back = 0;
  private crouch = 0;
  private lean = 0;
  /** In degrees: what is left of the roll that a change of mount would have made at once. */
  private rollLag = 0;
  private last: { readonly mount: unknown; readonly up: Vec3 } | undefined;

  constructor(private readonly world: World) {}

  viewpoint(body: Body, isThirdPerson: boolean, seconds: number): Viewpoint {
    const eased = (now: number, goal: number) => goal + (now - goal) * decay(seconds, easing);
    this.crouch = eased(this.crouch, Number(body.isCrouched));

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

  /** In the third person it is drawn back over the shoulder, as far as walls let it. */
  private eyeOf(body: Body, isThirdPerson: boolean, view: Basis, seconds: number): Vec3 {
    const { height, radius } = this.world.rules;
    const share = eyeHeight.standing + (eyeHeight.crouched - eyeHeight.standing) * this.crouch;
    const frame = frameOf(body.car);
    const head = advanced(body.position, vectorIn(frame, body.mount[2], worldFrame), share * height);

    const whole = boomLength * height;
    const boom = vectorIn(frame, outOfBasis(scale([-boomLength, boomAside, boomRise], height), view), worldFrame);
    let room = 0;
    if (isThirdPerson) {
      const ball = { radius: radius / 2, height: radius };
      const obstacles = this.world.around({ car: body.car, position: head }, 1.1 * whole).filter(({ rail }) => !rail);
      room = whole * new Collider(ball, obstacles).sweep(raised(head, -ball.radius), boom).share;
    }

    // It comes in at once, so that it is never in a wall, and goes out gently.
    this.back = Math.min(room, room + (this.back - room) * decay(seconds, easing));
    return inWorld({ car: body.car, position: advanced(head, boom, this.back / whole) });
  }
}

function viewOf({ pitch, yaw, mount }: Body): Basis {
  const [forward, right, up] = basisOf([0, pitch, yaw]);
  return [outOfBasis(forward, mount), outOfBasis(right, mount), outOfBasis(up, mount)];
}
