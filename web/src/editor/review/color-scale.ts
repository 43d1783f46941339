// The colour scale of the rail, for the scene and for its legend.

import { clamp } from "../../core/math/clamp";
import { itemAt } from "../../core/math/list";
import { lerp } from "../../core/math/vec";
import { limitTolerance } from "../checks/constants.generated";
import type { RailColors } from "./rail-colors";

/** Red, green and blue, from 0 to 255. */
export type Rgb = readonly [number, number, number];

/** From least to most. It grows steadily lighter, so it reads without telling hues apart. */
export const colorScale: readonly Rgb[] = [
  [46, 26, 110],
  [44, 84, 200],
  [24, 164, 190],
  [84, 214, 140],
  [226, 250, 170],
];

/** The amber of warnings, darkened to stand apart from the light end of the scale. */
export const overLimitColor: Rgb = [255, 150, 20];
export const noDataColor: Rgb = [108, 114, 124];

export function isOverLimit(limit: number | undefined, value: number): boolean {
  return limit !== undefined && Math.abs(value) > limit * (1 + limitTolerance);
}

export function colorOf({ scale, limit }: RailColors, value: number): Rgb {
  if (Number.isNaN(value)) {
    return noDataColor;
  }
  if (isOverLimit(limit, value)) {
    return overLimitColor;
  }
  const place = clamp((value - scale.min) / (scale.max - scale.min), 0, 1) * (colorScale.length - 1);
  const below = Math.min(Math.floor(place), colorScale.length - 2);
  return lerp(itemAt(colorScale, below), itemAt(colorScale, below + 1), place - below);
}
