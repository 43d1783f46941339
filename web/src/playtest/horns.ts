import { distance } from "../core/math/vec";
import type { Session } from "./session";
import { inWorld } from "./world/live-wagon";

/** In seconds. */
const duration = 0.7;
/** In Hz: a minor third, as on many trains. */
const tones = [311, 370];
/** The distance, in centimetres, at which a horn is half as loud. */
const halfGainDistance = 2500;

/** The horns that are sounding. They are seen as well as heard, for whoever has the sound off. */
export class Horns {
  private readonly began = new Map<string, number>();
  private context: AudioContext | undefined;

  constructor(private readonly session: Session) {}

  /** Gives the progress of a rider's horn from 0 to 1, if it is sounding. */
  progressOf(rider: string): number | undefined {
    const share = (this.now() - (this.began.get(rider) ?? Number.NEGATIVE_INFINITY)) / duration;
    return share < 1 ? share : undefined;
  }

  sound(rider: string): void {
    const { editor, body } = this.session;
    this.began.set(rider, this.now());
    const pose = this.session.poseOf(rider);
    if (pose && !editor.preferences.muted.value && !document.hidden) {
      this.play(0.12 / (1 + distance(inWorld(pose), inWorld(body)) / halfGainDistance));
    }
  }

  close(): void {
    void this.context?.close();
  }

  private now(): number {
    return this.session.editor.replica.clock.localNow();
  }

  private play(volume: number): void {
    this.context ??= new AudioContext();
    const { context } = this;
    const start = context.currentTime;

    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setTargetAtTime(volume, start, 0.015);
    envelope.gain.setTargetAtTime(0, start + 0.7 * duration, 0.04);
    envelope.connect(new BiquadFilterNode(context, { frequency: 1600 })).connect(context.destination);

    for (const frequency of tones) {
      const oscillator = new OscillatorNode(context, { type: "sawtooth", frequency });
      oscillator.connect(envelope);
      oscillator.start(start);
      oscillator.stop(start + duration);
    }
  }
}
