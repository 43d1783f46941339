import { type Key, sameKey } from "../../core/document/key";
import {
  type Label,
  labelPadding,
  labelWidth,
  type RecordLabel,
  spanGap,
  type TextSpan,
} from "../../editor/labels/label";
import { labelHeight, type Rectangle } from "../../editor/labels/label-space";
import type { Pixel } from "../../editor/view/camera";
import { fontOf, measureText } from "./measure-text";
import { ink, type Pen } from "./pen";

/** A piece of a label's text, with a CSS color. */
export interface Word extends TextSpan {
  readonly color: string;
}

/** In pixels. A leader line stops this far short of its anchor, where there is a handle. */
const leaderGap = 6;

export function tagWidth(words: readonly Word[]): number {
  return labelWidth(words, measureText);
}

/** Draws labels that the editor has placed, each with a line to its anchor. */
export function drawLabels<L extends Label>(
  pen: Pen,
  labels: readonly L[],
  borderOf: (label: L) => string | undefined,
): void {
  // All the lines go under all the labels.
  for (const { anchor, y, height } of labels) {
    const ends = y < anchor.y ? [anchor.y - leaderGap, y + height] : [anchor.y + leaderGap, y];
    const line = ends.map((end) => ({ x: anchor.x, y: end }));
    pen.path(line, { stroke: { color: ink.panel } });
  }
  for (const label of labels) {
    drawTag(pen, label, coloredSpans(label), borderOf(label));
  }
}

export function drawRecordLabels(pen: Pen, labels: readonly RecordLabel[], hovered?: Key): void {
  drawLabels(pen, labels, ({ key, selected }) =>
    selected ? ink.accent : sameKey(hovered, key) ? ink.light : undefined,
  );
}

export function coloredSpans({ spans }: Label): Word[] {
  return spans.map((span) => ({ ...span, color: ink[span.color] }));
}

/** Draws a line of text on a dark background. */
export function drawTag(pen: Pen, place: Rectangle, words: readonly Word[], border?: string): void {
  pen.box(place, 6, { fill: ink.panel, stroke: border ? { color: border } : undefined });
  drawWords(pen, place, words);
}

export function drawWords({ context }: Pen, place: Rectangle, words: readonly Word[]): void {
  context.textBaseline = "middle";
  let x = place.x + labelPadding;
  for (const word of words) {
    context.font = fontOf(word);
    context.fillStyle = word.color;
    context.fillText(word.text, x, place.y + place.height / 2 + 0.5);
    x += measureText(word) + spanGap;
  }
}

/** Draws a label below and to the right of a pixel, where the pointer does not cover it. */
export function drawNote(pen: Pen, { x, y }: Pixel, words: readonly Word[]): void {
  const width = tagWidth(words);
  const place = { x: Math.min(x + 18, pen.camera.width - width), y: y + 18, width, height: labelHeight };
  drawTag(pen, place, words);
}
