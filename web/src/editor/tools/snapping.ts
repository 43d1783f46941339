import type { Vec3 } from "../../core/document/records.generated";
import { roundOff } from "../../core/math/rounding";
import type { Preferences } from "../state/preferences";

/** The keys that are down. Ctrl turns snapping the other way for as long as it is held. */
type Modifiers = { readonly ctrl?: boolean };

const scaleStep = 0.1;

/** Rounds what a drag produces to the grid, or to whole steps of angle, if the designer wants that. */
export class Snapping {
  constructor(private readonly preferences: Pick<Preferences, "snap" | "gridStep" | "angleStep">) {}

  applies({ ctrl = false }: Modifiers): boolean {
    return this.preferences.snap.value !== ctrl;
  }

  length(centimetres: number, keys: Modifiers): number {
    return this.rounded(centimetres, this.preferences.gridStep.value, keys);
  }

  /** The nearest crossing of the grid, at the same height. */
  onPlan([x, y, z]: Vec3, keys: Modifiers): Vec3 {
    return [this.length(x, keys), this.length(y, keys), z];
  }

  angle(degrees: number, keys: Modifiers): number {
    return this.rounded(degrees, this.preferences.angleStep.value, keys);
  }

  factor(factor: number, keys: Modifiers): number {
    return this.applies(keys) ? Math.max(this.rounded(factor, scaleStep, keys), scaleStep) : factor;
  }

  private rounded(value: number, step: number, keys: Modifiers): number {
    return this.applies(keys) && step > 0 ? roundOff(Math.round(value / step) * step) : value;
  }
}
