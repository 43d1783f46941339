import type { Rectangle } from "../../editor/labels/label-space";
import { headOfPin, type PlacedNotes, pinRadius } from "../../editor/labels/notes";
import type { Pixel } from "../../editor/view/camera";
import { coloredSpans, drawLabel } from "./labels";
import type { Painter } from "./painter";
import { theme } from "./theme";

const edge = { color: theme.dark, width: 2.5 };

export function drawNotes(painter: Painter, { pins, labels }: PlacedNotes): void {
  for (const { tip, selected, hovered } of pins) {
    drawPin(painter, tip, selected ? theme.accent : hovered ? theme.accentTint : theme.note);
  }
  for (const label of labels) {
    painter.drawBehind(() => drawLeader(painter, label.anchor, label));
    drawLabel(painter, label, coloredSpans(label), label.selected ? theme.accent : undefined);
  }
}

/** No room is reserved for a pin, so it goes under the labels. */
export function drawPin(painter: Painter, tip: Pixel, fill: string): void {
  const head = headOfPin(tip);
  // The sides are the tangents from the tip to the head.
  const spread = Math.acos(pinRadius / (tip.y - head.y));
  const steps = 16;
  const rim = Array.from({ length: steps + 1 }, (_, i) => {
    const angle = spread + (2 * (Math.PI - spread) * i) / steps;
    return { x: head.x + pinRadius * Math.sin(angle), y: head.y + pinRadius * Math.cos(angle) };
  });

  painter.drawBehind(() => {
    painter.circles([head], 2.5, { fill: theme.dark });
    painter.path([tip, ...rim], { fill, stroke: edge });
  });
}

/** Joins a pin to its label, which may have found no room right beside it. */
function drawLeader(painter: Painter, head: Pixel, place: Rectangle): void {
  const x = place.x > head.x ? place.x : place.x + place.width;
  painter.path([head, { x, y: place.y + place.height / 2 }], { stroke: { color: theme.panel } });
}
