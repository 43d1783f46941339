import { type Key, sameKey } from "../../core/document/key";
import type { RecordLabel } from "../../editor/labels/label";
import type { Rectangle } from "../../editor/labels/label-space";
import { flagNotch, smallFlagAt } from "../../editor/labels/markers";
import type { Pixel } from "../../editor/view/camera";
import { coloredSpans, drawSpans } from "./labels";
import type { Painter } from "./painter";
import { theme } from "./theme";

// In pixels.
const footRadius = 3;
const inset = 2;

const edge = { color: theme.dark, width: 1.5 };

export function drawMarkers(painter: Painter, flags: readonly RecordLabel[], hovered?: Key): void {
  for (const flag of flags) {
    const fill = flag.selected ? theme.accent : sameKey(hovered, flag.key) ? theme.accentTint : theme.light;
    // No room is reserved for poles and small flags, so they go under the labels.
    if (flag.spans.length > 0) {
      painter.drawBehind(() => drawPole(painter, flag.anchor, flag.y + inset));
      painter.circles([flag.anchor], footRadius, { fill, stroke: edge });
      painter.path(flagOutline(flag), { fill, stroke: edge });
      drawSpans(painter, flag, coloredSpans(flag));
    } else {
      painter.drawBehind(() => drawSmallFlag(painter, flag.anchor, fill));
    }
  }
}

/** Draws a flag with no name on it. */
export function drawSmallFlag(painter: Painter, foot: Pixel, fill: string): void {
  const { x, y, width, height } = smallFlagAt(foot);
  const corners = [
    { x, y },
    { x: x + width, y: y + height / 2 },
    { x, y: y + height },
  ];
  drawPole(painter, foot, y);
  painter.path(corners, { fill, stroke: edge });
}

function drawPole(painter: Painter, foot: Pixel, top: number): void {
  painter.path([foot, { x: foot.x, y: top }], { stroke: edge });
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
