import type { Vec3 } from "../../../core/document/records.generated";
import type { LabelSpace, Rectangle } from "../../../editor/labels/label-space";
import type { Pixel } from "../../../editor/view/camera";
import { ink, type Pen } from "../pen";
import { drawTag, tagWidth, type Word } from "../tag";

/** One colour for each variable, none of which is an axis, a finding or the accent. */
export const debugInk = { stations: "#f5a3ff", spline: "#ffffff", train: "#c6f76d", net: "#b9a8ff" } as const;

/** More labels than this could not be read anyway. */
const mostLabels = 60;

/** Takes the labels of all the debug variables, and draws those that have room, in the order that they came. */
export class Board {
  private readonly placed: { pixel: Pixel; words: Word[]; place: Rectangle; color: string }[] = [];

  constructor(
    readonly pen: Pen,
    private readonly space: LabelSpace,
  ) {}

  /** `text` is asked for only if the spot is in view. A label with none is not worth a long stem. */
  label(position: Vec3, color: string, name: string, text?: () => string): void {
    const pixel = this.placed.length < mostLabels ? this.pen.see(position, 0) : undefined;
    if (!pixel) {
      return;
    }
    const more = text?.();
    const words = [{ text: name, color, bold: true }, ...(more ? [{ text: more, color: ink.text }] : [])];
    const place = this.space.claim(pixel, tagWidth(words), more ? "anywhere" : "close");
    if (place) {
      this.placed.push({ pixel, words, place, color });
    }
  }

  /** Keeps labels from covering what is between some positions. */
  keepClear(positions: readonly Vec3[]): void {
    const pixels = positions.flatMap((position) => this.pen.see(position) ?? []);
    if (pixels.length > 0) {
      this.space.reserve(pixels);
    }
  }

  dots(positions: readonly Vec3[], color: string, radius = 3.5): void {
    const pixels = positions.flatMap((position) => this.pen.see(position) ?? []);
    this.pen.discs(pixels, radius, { fill: color, stroke: { color: ink.dark } });
  }

  finish(): void {
    const { pen, placed } = this;
    for (const { pixel, place, color } of placed) {
      pen.path([pixel, { x: pixel.x, y: place.y + place.height / 2 }], { stroke: { color, width: 1 } });
    }
    for (const { place, words } of placed) {
      drawTag(pen, place, words);
    }
  }
}
