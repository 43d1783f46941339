import type { Pixel } from "../../editor/view/camera";
import { labelHeight, type Rectangle } from "../../editor/view/labels";
import { fontFamily, ink, type Pen } from "./pen";

/** A run of a tag's text. */
export interface Word {
  readonly text: string;
  readonly color: string;
  readonly bold?: boolean;
}

const padding = 8;
const wordGap = 6;
const stemGap = 6;
const longestName = 28;
const mostMeasured = 5000;

/** Measuring text is slow, and the same few names are drawn in every frame. */
const widths = new Map<string, number>();

function fontOf({ bold }: Word): string {
  return `${bold ? 700 : 500} 12px ${fontFamily}`;
}

function widthOf({ context }: Pen, word: Word): number {
  const key = `${word.bold}${word.text}`;
  let width = widths.get(key);
  if (width === undefined) {
    if (widths.size > mostMeasured) {
      widths.clear();
    }
    context.font = fontOf(word);
    width = context.measureText(word.text).width;
    widths.set(key, width);
  }
  return width;
}

/** A name, cut short if it would make too long a tag. */
export function shortened(name: string, longest = longestName): string {
  const letters = [...name];
  return letters.length > longest ? `${letters.slice(0, longest - 1).join("")}…` : name;
}

export function tagWidth(pen: Pen, words: readonly Word[]): number {
  return Math.ceil(words.reduce((sum, word) => sum + widthOf(pen, word) + wordGap, 2 * padding - wordGap));
}

/** A line of text on a dark plate. */
export function drawTag(pen: Pen, place: Rectangle, words: readonly Word[], border?: string): void {
  pen.box(place, 6, { fill: ink.panel, stroke: border ? { color: border } : undefined });
  drawWords(pen, place, words);
}

/** Joins a tag to the spot that it names, and stops short of the handle there. */
export function drawStem(pen: Pen, { x, y }: Pixel, place: Rectangle): void {
  const ends = place.y < y ? [y - stemGap, place.y + place.height] : [y + stemGap, place.y];
  pen.path(
    ends.map((end) => ({ x, y: end })),
    { stroke: { color: ink.panel } },
  );
}

export function drawWords(pen: Pen, place: Rectangle, words: readonly Word[]): void {
  const { context } = pen;
  context.textBaseline = "middle";
  let x = place.x + padding;
  for (const word of words) {
    const width = widthOf(pen, word);
    context.font = fontOf(word);
    context.fillStyle = word.color;
    context.fillText(word.text, x, place.y + place.height / 2 + 0.5);
    x += width + wordGap;
  }
}

/** A tag below and to the right of a pixel, clear of the pointer. */
export function drawNote(pen: Pen, { x, y }: Pixel, words: readonly Word[]): void {
  const width = tagWidth(pen, words);
  const place = { x: Math.min(x + 18, pen.camera.width - width), y: y + 18, width, height: labelHeight };
  drawTag(pen, place, words);
}
