import type { Rectangle } from "../../editor/labels/label-space";
import type { PlacedNotes } from "../../editor/labels/notes";
import type { Pixel } from "../../editor/view/camera";
import { headOfPin, pinRadius } from "../../editor/view/note-pin";
import { ink, type Pen } from "./pen";
import { coloredSpans, drawTag } from "./tag";

const edge = { color: ink.dark, width: 2.5 };

export function drawNotes(pen: Pen, { pins, labels }: PlacedNotes): void {
  for (const { tip, selected, hovered } of pins) {
    drawPin(pen, tip, selected ? ink.accent : hovered ? ink.accentTint : ink.note);
  }
  for (const label of labels) {
    pen.beneath(() => drawLeader(pen, label.anchor, label));
    drawTag(pen, label, coloredSpans(label), label.selected ? ink.accent : undefined);
  }
}

/** No room is reserved for a pin, so it goes under the labels. */
export function drawPin(pen: Pen, tip: Pixel, fill: string): void {
  const head = headOfPin(tip);
  // The sides are the tangents from the tip to the head.
  const spread = Math.acos(pinRadius / (tip.y - head.y));
  const steps = 16;
  const rim = Array.from({ length: steps + 1 }, (_, i) => {
    const angle = spread + (2 * (Math.PI - spread) * i) / steps;
    return { x: head.x + pinRadius * Math.sin(angle), y: head.y + pinRadius * Math.cos(angle) };
  });

  pen.beneath(() => {
    pen.discs([head], 2.5, { fill: ink.dark });
    pen.path([tip, ...rim], { fill, stroke: edge });
  });
}

/** Joins a pin to a tag that found no room right beside it. */
function drawLeader(pen: Pen, head: Pixel, place: Rectangle): void {
  const x = place.x > head.x ? place.x : place.x + place.width;
  pen.path([head, { x, y: place.y + place.height / 2 }], { stroke: { color: ink.panel } });
}
