import type { Vec3 } from "../../core/document/records.generated";
import type { Motion, PlaytestAction } from "../../sync/messages.generated";
import { quaternionOf, type Stance } from "../rider/stance";

/** In seconds. */
const interval = 1 / 20;

export type Act = (action: PlaytestAction) => void;

/** Tells the server how this tab's rider moves. It never waits for an answer. */
export class Reporter {
  /** How many of the server's corrections have been taken. */
  corrections = 0;
  private told: Motion | undefined;
  private sinceTold = 0;

  constructor(private readonly act: Act) {}

  join(stance: Stance): void {
    this.corrections = 0;
    this.tell("join", motionOf(stance));
  }

  respawn(stance: Stance): void {
    this.tell("respawn", motionOf(stance));
  }

  /** A take-off, a landing or a change of wagon goes at once, since the others cannot foresee it. */
  advance(stance: Stance, seconds: number): void {
    this.sinceTold += seconds;
    const { told } = this;
    const isNews = told?.gait !== stance.gait || told.base !== stance.car?.base;
    if (isNews || this.sinceTold >= interval) {
      this.flush(stance);
    }
  }

  /** Call it before any action that the server judges by where the rider is. A rider who stands still sends nothing. */
  flush(stance: Stance): void {
    const motion = motionOf(stance);
    if (JSON.stringify(motion) !== JSON.stringify(this.told)) {
      this.tell("move", motion);
    }
  }

  private tell(verb: string, motion: Motion): void {
    this.told = motion;
    this.sinceTold = 0;
    this.act({ do: verb, motion, corrections: this.corrections });
  }
}

function motionOf({ car, position, velocity, basis, gait, isCrouched }: Stance): Motion {
  const { x, y, z, w } = quaternionOf(basis);
  const part = (value: number) => Math.round(value * 1e4) / 1e4;
  return {
    base: car?.base,
    position: rounded(position),
    velocity: rounded(velocity),
    rotation: [part(x), part(y), part(z), part(w)],
    gait,
    crouched: isCrouched || undefined,
  };
}

/** To a tenth of a millimetre, which keeps messages short. */
export function rounded([x, y, z]: Vec3): Vec3 {
  const part = (value: number) => Math.round(value * 100) / 100 || 0;
  return [part(x), part(y), part(z)];
}
