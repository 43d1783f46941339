// The colours of a coated rail, for the scene and for its legend.

import { clamp } from "../../core/math/clamp";
import { itemAt } from "../../core/math/list";
import { lerp } from "../../core/math/vec";
import type { Coat } from "./rail-colors";

/** Red, green and blue, from 0 to 255. */
export type Rgb = readonly [number, number, number];

/** From least to most. It grows steadily lighter, so it reads without telling hues apart. */
export const ramp: readonly Rgb[] = [
  [46, 26, 110],
  [44, 84, 200],
  [24, 164, 190],
  [84, 214, 140],
  [226, 250, 170],
];

/** The amber of warnings, made deeper to stand apart from the ramp's light end. */
export const pastLimit: Rgb = [255, 150, 20];
export const unridden: Rgb = [108, 114, 124];

/** The share by which a value may pass its limit, as in the server's checks. */
const limitSlack = 0.005;

export function isPast(limit: number | undefined, value: number): boolean {
  return limit !== undefined && Math.abs(value) > limit * (1 + limitSlack);
}

export function colourOf({ scale, limit }: Coat, value: number): Rgb {
  if (Number.isNaN(value)) {
    return unridden;
  }
  if (isPast(limit, value)) {
    return pastLimit;
  }
  const place = clamp((value - scale.min) / (scale.max - scale.min), 0, 1) * (ramp.length - 1);
  const below = Math.min(Math.floor(place), ramp.length - 2);
  return lerp(itemAt(ramp, below), itemAt(ramp, below + 1), place - below);
}
