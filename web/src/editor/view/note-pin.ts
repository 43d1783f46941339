import type { Rectangle } from "../labels/label-space";
import type { Pixel } from "./camera";

/** A note's pin, in pixels. It stands on its tip. */
export const pinRadius = 7;
const pinHeight = 16;

export function headOfPin({ x, y }: Pixel): Pixel {
  return { x, y: y - pinHeight };
}

export function areaOfPin({ x, y }: Pixel): Rectangle {
  const height = pinHeight + pinRadius;
  return { x: x - pinRadius, y: y - height, width: 2 * pinRadius, height };
}
