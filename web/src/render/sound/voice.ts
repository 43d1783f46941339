import type { SoundName } from "../../core/document/sound-name";
import type { SoundBuffers } from "./sound-buffers";
import type { TrainSound } from "./train-sounds";

/** The most that each sound adds. Together they leave room under full scale for a preview. */
const peaks: Record<SoundName, number> = { departure: 0.3, engine: 0.22, brake: 0.13 };

/** The time constant of every change, in seconds, which hides the steps between frames. */
const easing = 0.06;
/** The seconds after which an eased change is too small to hear. */
export const fadeTime = 8 * easing;

/**
 * One train's part of the audio graph:
 *
 *     departure ┐
 *     engine    ├→ gain → pan → destination
 *     brake     ┘
 */
export class Voice {
  private readonly gain: GainNode;
  private readonly panner: StereoPannerNode;
  private readonly players: Record<SoundName, Player>;

  constructor(
    context: BaseAudioContext,
    private readonly soundBuffers: SoundBuffers,
  ) {
    // One channel, since panning a stereo upload would add its two sides together.
    this.gain = new GainNode(context, { gain: 0, channelCount: 1, channelCountMode: "explicit" });
    this.panner = new StereoPannerNode(context);
    this.gain.connect(this.panner).connect(context.destination);
    this.players = {
      departure: new Player(this.gain, { loop: false }),
      engine: new Player(this.gain, { loop: true }),
      brake: new Player(this.gain, { loop: true }),
    };
  }

  play(trainSound: TrainSound): void {
    const { departure, engine, brake } = this.players;
    ease(this.gain, this.gain.gain, trainSound.gain);
    ease(this.panner, this.panner.pan, trainSound.pan);

    engine.keepPlaying(this.soundBuffers.buffer("engine", trainSound.sound));
    engine.set(peaks.engine * trainSound.engine, trainSound.pitch);
    brake.keepPlaying(this.soundBuffers.buffer("brake", trainSound.sound));
    brake.set(peaks.brake * trainSound.brake, 1);
    if (trainSound.departs) {
      departure.start(this.soundBuffers.buffer("departure", trainSound.sound));
      departure.set(peaks.departure, 1);
    }
  }

  /** Fades out over `fadeTime`. Once its sources have ended, the browser frees the nodes. */
  close(): void {
    ease(this.gain, this.gain.gain, 0);
    for (const player of Object.values(this.players)) {
      player.stop(fadeTime);
    }
  }
}

/** Plays one buffer at a time, from when it has loaded. */
class Player {
  private readonly level: GainNode;
  private wanted: Promise<AudioBuffer> | undefined;
  private source: AudioBufferSourceNode | undefined;
  private pitch = 1;

  constructor(
    output: AudioNode,
    private readonly options: { readonly loop: boolean },
  ) {
    this.level = new GainNode(output.context, { gain: 0 });
    this.level.connect(output);
  }

  keepPlaying(buffer: Promise<AudioBuffer>): void {
    if (buffer !== this.wanted) {
      this.start(buffer);
    }
  }

  start(wanted: Promise<AudioBuffer>): void {
    this.stop(0);
    this.wanted = wanted;
    void wanted.then((buffer) => {
      if (this.wanted === wanted && !this.source) {
        const { context } = this.level;
        this.source = new AudioBufferSourceNode(context, { ...this.options, buffer, playbackRate: this.pitch });
        this.source.connect(this.level);
        this.source.start();
      }
    });
  }

  set(level: number, pitch: number): void {
    this.pitch = pitch;
    ease(this.level, this.level.gain, level);
    if (this.source) {
      ease(this.source, this.source.playbackRate, pitch);
    }
  }

  stop(delay: number): void {
    this.source?.stop(this.level.context.currentTime + delay);
    this.source = undefined;
    this.wanted = undefined;
  }
}

function ease(node: AudioNode, parameter: AudioParam, value: number): void {
  parameter.setTargetAtTime(value, node.context.currentTime, easing);
}
