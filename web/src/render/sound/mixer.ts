import type { SoundName } from "../../core/document/sound-name";
import type { Cue } from "./cues";
import { Library, type Load, type Report } from "./library";
import { fadeTime, Voice } from "./voice";

/** In seconds. A departure plays to its end, unless it is very long. */
const loopPreviewTime = 2;
const longestPreview = 10;

type Timer = ReturnType<typeof setTimeout>;

/** Keeps a voice for each cue, and suspends the audio device while there is none. */
export class Mixer {
  private readonly library: Library;
  /** By train. */
  private readonly voices = new Map<string, Voice>();
  private audition: { readonly voice: Voice; end?: Timer } | undefined;
  /** Set from when the last voice closes, and until another opens. */
  private suspension: Timer | undefined;

  constructor(
    private readonly context: AudioContext,
    load: Load,
    report: Report,
  ) {
    this.library = new Library(context, load, report);
    this.suspendIfSilent();
  }

  /** The voice of a train that has no cue fades out. */
  play(cues: readonly Cue[]): void {
    for (const [train, voice] of this.voices) {
      if (!cues.some((cue) => cue.train === train)) {
        voice.close();
        this.voices.delete(train);
      }
    }
    for (const cue of cues) {
      const voice = this.voices.get(cue.train) ?? this.newVoice();
      this.voices.set(cue.train, voice);
      voice.play(cue);
    }
    this.suspendIfSilent();
  }

  /** Plays a cue for a moment, in place of any other preview. */
  async preview(name: SoundName, cue: Cue): Promise<void> {
    this.endPreview();
    const voice = this.newVoice();
    this.audition = { voice };
    voice.play(cue);

    const { duration } = await this.library.buffer(name, cue.sound);
    if (this.audition?.voice === voice) {
      const seconds = name === "departure" ? Math.min(duration, longestPreview) : loopPreviewTime;
      this.audition.end = setTimeout(() => this.endPreview(), seconds * 1000);
    }
  }

  silence(): void {
    this.endPreview();
    this.play([]);
  }

  private endPreview(): void {
    clearTimeout(this.audition?.end);
    this.audition?.voice.close();
    this.audition = undefined;
    this.suspendIfSilent();
  }

  private newVoice(): Voice {
    clearTimeout(this.suspension);
    this.suspension = undefined;
    void this.context.resume();
    return new Voice(this.context, this.library);
  }

  private suspendIfSilent(): void {
    if (this.voices.size === 0 && !this.audition) {
      this.suspension ??= setTimeout(() => this.context.suspend(), 2 * fadeTime * 1000);
    }
  }
}
