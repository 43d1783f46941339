// The built-in sounds. Each is worked out once as samples, and is then played just as an upload is.

import type { SoundName } from "../../core/document/sound-name";
import { mix } from "../../core/ride/noise";

/** In Hz. Nothing here is shrill enough to need more. */
export const sampleRate = 24_000;

/** Every sound is this many seconds long, so a tone of any whole or half hertz loops without a click. */
const duration = 2;
const sampleCount = duration * sampleRate;

type Signal = (time: number) => number;
type Tone = readonly [hertz: number, level: number];

const signals: Record<SoundName, () => Signal> = { departure: chime, engine: hum, brake: hiss };

/** A sound's samples, with a peak of 1. */
export function synthesise(name: SoundName): Float32Array<ArrayBuffer> {
  const signal = signals[name]();
  const samples = Float32Array.from({ length: sampleCount }, (_, i) => signal(i / sampleRate));
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return samples.map((sample) => sample / peak);
}

/** Two soft bells that fall by a major third, as on a platform. */
function chime(): Signal {
  const [e5, c5] = [659.26, 523.25];
  return (time) => (bell(e5, time) + bell(c5, time - 0.4)) * Math.min(2 * (duration - time), 1);
}

function bell(hertz: number, age: number): number {
  if (age < 0) {
    return 0;
  }
  const strike = 1 - Math.exp(-age * 250);
  const overtone = 0.25 * Math.exp(-age * 6) * sine(2 * hertz, age);
  return strike * Math.exp(-age * 3) * (sine(hertz, age) + overtone);
}

/** An electric motor over the rumble of tyres. The tones that are slightly off beat slowly against the others. */
function hum(): Signal {
  const motor: readonly Tone[] = [
    [140, 1],
    [280, 0.6],
    [280.5, 0.15],
    [420, 0.3],
    [560.5, 0.15],
    [1120, 0.06],
    [1121.5, 0.02],
  ];
  const rumble = noiseBelow(450);
  return (time) => motor.reduce((sum, [hertz, level]) => sum + level * sine(hertz, time), 6 * rumble(time));
}

/** A rush of air, with the faint ring of a brake disc. */
function hiss(): Signal {
  const [bright, dull] = [noiseBelow(2600), noiseBelow(900)];
  return (time) => bright(time) - dull(time) + 0.02 * sine(1245, time) + 0.01 * sine(1248.5, time);
}

function sine(hertz: number, time: number): number {
  return Math.sin(2 * Math.PI * hertz * time);
}

/** The same white noise every time, through two low-pass filters. */
function noiseBelow(hertz: number): Signal {
  const smoothing = 1 - Math.exp((-2 * Math.PI * hertz) / sampleRate);
  const samples = new Float32Array(sampleCount);

  // The second lap starts with the filters as the first left them, so the end runs on into the start.
  let [once, twice] = [0, 0];
  for (let i = 0; i < 2 * sampleCount; i++) {
    const place = i % sampleCount;
    once += smoothing * (mix(place) / 2 ** 31 - once);
    twice += smoothing * (once - twice);
    samples[place] = twice;
  }
  return (time) => samples[Math.round(time * sampleRate)] ?? 0;
}
