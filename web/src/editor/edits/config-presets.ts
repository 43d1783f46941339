import { withFields } from "../../core/document/defaults";
import type { Patch } from "../../core/document/op";
import type { Config } from "../../core/document/records.generated";

interface Preset {
  readonly name: string;
  readonly help: string;
  readonly fields: Partial<Omit<Config, "feel">>;
  readonly feel: Partial<Config["feel"]>;
}

/** Starting points for how a train moves and sways. Its rig, sounds and wagons are left as they are. */
export const configPresets: readonly Preset[] = [
  { name: "Game default", help: "54 km/h, brisk", fields: {}, feel: {} },
  {
    name: "Metro",
    help: "60 km/h at about 1 m/s², like a real line",
    fields: { maxSpeed: 1667, accelDistance: 13_000, startSlowingDistance: 14_000 },
    feel: { swaySize: 1, swayFrequency: 0.25, launchPulse: 0.6, brakePulse: -0.8 },
  },
  {
    name: "People mover",
    help: "25 km/h, soft starts, hardly any sway",
    fields: { maxSpeed: 694, accelDistance: 3000, startSlowingDistance: 3500, accelExponent: 0.6, decelExponent: 0.6 },
    feel: { swaySize: 0.2, launchPulse: 0.3, brakePulse: -0.3, slowNoiseSize: 0.1, shakeStrength: 0.3 },
  },
  {
    name: "Express",
    help: "144 km/h, for long legs",
    fields: { maxSpeed: 4000, accelDistance: 30_000, startSlowingDistance: 35_000, minApproachSpeed: 100 },
    feel: { swaySize: 0.4, swayFrequency: 0.5, fastNoiseSize: 0.3, shakeSpacing: 60_000, shakeLength: 5000 },
  },
  {
    name: "Rickety",
    help: "32 km/h, and it rattles and lurches",
    fields: { maxSpeed: 889, accelDistance: 1500, startSlowingDistance: 1200 },
    feel: { swaySize: 2, launchPulse: 3, brakePulse: -4, fastNoiseSize: 1, shakeSpacing: 4000, shakeStrength: 4 },
  },
];

export function patchFor({ fields, feel }: Preset, config: Config): Patch<Config> {
  const defaults = withFields("config", {} as Config, {});
  const { maxSpeed, accelDistance, startSlowingDistance, minApproachSpeed, accelExponent, decelExponent } = defaults;
  const movement = { maxSpeed, accelDistance, startSlowingDistance, minApproachSpeed, accelExponent, decelExponent };
  return { ...movement, useCurves: false, ...fields, feel: { ...defaults.feel, seed: config.feel.seed, ...feel } };
}
