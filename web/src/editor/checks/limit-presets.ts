import { withFields } from "../../core/document/defaults";
import type { Config, Limits } from "../../core/document/records.generated";

interface LimitPreset {
  readonly name: string;
  readonly help: string;
  readonly limits: Limits;
}

export const limitPresets: readonly LimitPreset[] = [
  {
    name: "Game",
    help: "0.5 g, 1 g/s, 25 % grade, 20 m radius",
    limits: withFields("config", {} as Config, {}).limits,
  },
  {
    name: "People mover",
    help: "Often quoted for standing riders; it is no standard",
    limits: { longitudinalG: 0.16, lateralG: 0.1, jerk: 0.1, speedStep: 50, grade: 6, radius: 4000 },
  },
];

export function hasPreset({ limits }: Config, preset: LimitPreset): boolean {
  return (Object.keys(limits) as (keyof Limits)[]).every((name) => limits[name] === preset.limits[name]);
}
