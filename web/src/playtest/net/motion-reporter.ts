import type { Vec3 } from "../../core/document/records.generated";
import type { Motion, PlaytestAction } from "../../sync/messages.generated";
import { quaternionOf, type RiderPose } from "../rider/pose";

/** In seconds. */
const interval = 1 / 20;

export type SendAction = (action: PlaytestAction) => void;

/** Tells the server how this tab's rider moves. It never waits for an answer. */
export class MotionReporter {
  /** How many of the server's corrections have been taken. */
  corrections = 0;
  private lastSent: Motion | undefined;
  private sinceSent = 0;

  constructor(private readonly act: SendAction) {}

  join(pose: RiderPose): void {
    this.corrections = 0;
    this.send("join", motionOf(pose));
  }

  respawn(pose: RiderPose): void {
    this.send("respawn", motionOf(pose));
  }

  /** A take-off, a landing or a change of wagon goes at once, since the others cannot foresee it. */
  advance(pose: RiderPose, seconds: number): void {
    this.sinceSent += seconds;
    const { lastSent } = this;
    const mustSendNow = lastSent?.gait !== pose.mode || lastSent.base !== pose.wagon?.base;
    if (mustSendNow || this.sinceSent >= interval) {
      this.flush(pose);
    }
  }

  /** Call it before any action that the server judges by where the rider is. A rider who stands still sends nothing. */
  flush(pose: RiderPose): void {
    const motion = motionOf(pose);
    if (JSON.stringify(motion) !== JSON.stringify(this.lastSent)) {
      this.send("move", motion);
    }
  }

  private send(verb: string, motion: Motion): void {
    this.lastSent = motion;
    this.sinceSent = 0;
    this.act({ do: verb, motion, corrections: this.corrections });
  }
}

function motionOf({ wagon, position, velocity, basis, mode, isCrouched }: RiderPose): Motion {
  const { x, y, z, w } = quaternionOf(basis);
  const part = (value: number) => Math.round(value * 1e4) / 1e4;
  return {
    base: wagon?.base,
    position: rounded(position),
    velocity: rounded(velocity),
    rotation: [part(x), part(y), part(z), part(w)],
    gait: mode,
    crouched: isCrouched || undefined,
  };
}

/** To a tenth of a millimetre, which keeps messages short. */
export function rounded([x, y, z]: Vec3): Vec3 {
  const part = (value: number) => Math.round(value * 100) / 100 || 0;
  return [part(x), part(y), part(z)];
}
