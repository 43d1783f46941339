import type { Vec3 } from "../../core/document/records.generated";
import { lerp } from "../../core/math/vec";
import type { Editor } from "../../editor/state/editor";
import { ink, type Pen } from "./pen";
import { drawNote } from "./tag";

const endPaint = { fill: ink.accent, stroke: { color: ink.light, width: 2 } };

/** The measuring tape, with the level run and the rise that make it up. */
export function drawTape(pen: Pen, { tools, units }: Editor): void {
  const { tape, measurement, from } = tools.measure;
  const next = tools.pointer.value && tools.measure.endAt(tools.pointer.value);
  const ends = [...(tape ?? [from.value]), next].flatMap((end) => (end && pen.see(end.position)) ?? []);

  if (tape && measurement) {
    const [start, end] = [tape[0].position, tape[1].position];
    const [low, high] = start[2] < end[2] ? [start, end] : [end, start];
    const corner: Vec3 = [high[0], high[1], low[2]];
    pen.line([low, corner, high], { color: `${ink.light}b0`, width: 1, dash: [3, 4] });
    pen.line([start, end], { color: ink.dark, width: 4 });
    pen.line([start, end], { color: ink.light, width: 2 });

    const middle = pen.see(lerp(start, end, 0.5));
    if (middle) {
      const words = [{ text: units.format(measurement.straight, "cm"), color: ink.text, bold: true }];
      drawNote(pen, { x: middle.x - 12, y: middle.y - 12 }, words);
    }
  }
  pen.discs(ends, 4, endPaint);
}
