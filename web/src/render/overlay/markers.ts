import { type Key, sameKey } from "../../core/document/key";
import type { RecordLabel } from "../../editor/labels/label";
import type { Rectangle } from "../../editor/labels/label-space";
import { flagNotch, smallFlagAt } from "../../editor/labels/markers";
import type { Pixel } from "../../editor/view/camera";
import { ink, type Pen } from "./pen";
import { coloredSpans, drawWords } from "./tag";

// In pixels.
const footRadius = 3;
const inset = 2;

const edge = { color: ink.dark, width: 1.5 };

export function drawMarkers(pen: Pen, flags: readonly RecordLabel[], hovered?: Key): void {
  for (const flag of flags) {
    const fill = flag.selected ? ink.accent : sameKey(hovered, flag.key) ? ink.accentTint : ink.light;
    // No room is reserved for poles and small flags, so they go under the labels.
    if (flag.spans.length > 0) {
      pen.beneath(() => drawPole(pen, flag.anchor, flag.y + inset));
      pen.discs([flag.anchor], footRadius, { fill, stroke: edge });
      pen.path(flagOutline(flag), { fill, stroke: edge });
      drawWords(pen, flag, coloredSpans(flag));
    } else {
      pen.beneath(() => drawSmallFlag(pen, flag.anchor, fill));
    }
  }
}

/** Draws a flag with no name on it. */
export function drawSmallFlag(pen: Pen, foot: Pixel, fill: string): void {
  const { x, y, width, height } = smallFlagAt(foot);
  const corners = [
    { x, y },
    { x: x + width, y: y + height / 2 },
    { x, y: y + height },
  ];
  drawPole(pen, foot, y);
  pen.path(corners, { fill, stroke: edge });
}

function drawPole(pen: Pen, foot: Pixel, top: number): void {
  pen.path([foot, { x: foot.x, y: top }], { stroke: edge });
}

function flagOutline({ x, y, width, height }: Rectangle): Pixel[] {
  const [top, bottom] = [y + inset, y + height - inset];
  return [
    { x, y: top },
    { x: x + width, y: top },
    { x: x + width - flagNotch, y: y + height / 2 },
    { x: x + width, y: bottom },
    { x, y: bottom },
  ];
}
