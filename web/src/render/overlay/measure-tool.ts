import type { Vec3 } from "../../core/document/records.generated";
import { lerp } from "../../core/math/vec";
import type { Editor } from "../../editor/state/editor";
import { drawPointerLabel } from "./labels";
import type { Painter } from "./painter";
import { selectedPaint, theme } from "./theme";

/** Draws the measured line, with its horizontal and vertical parts. */
export function drawMeasurement(painter: Painter, { tools, units }: Editor): void {
  const { tape, measurement, from } = tools.measure;
  const next = tools.pointer.value && tools.measure.endAt(tools.pointer.value);
  const ends = [...(tape ?? [from.value]), next].flatMap((end) => (end && painter.pixelInView(end.position)) ?? []);

  if (tape && measurement) {
    const [start, end] = [tape[0].position, tape[1].position];
    const [low, high] = start[2] < end[2] ? [start, end] : [end, start];
    const corner: Vec3 = [high[0], high[1], low[2]];
    painter.line([low, corner, high], { color: `${theme.light}b0`, width: 1, dash: [3, 4] });
    painter.line([start, end], { color: theme.dark, width: 4 });
    painter.line([start, end], { color: theme.light, width: 2 });

    const middle = painter.pixelInView(lerp(start, end, 0.5));
    if (middle) {
      const spans = [{ text: units.format(measurement.straight, "cm"), color: theme.text, bold: true }];
      drawPointerLabel(painter, { x: middle.x - 12, y: middle.y - 12 }, spans);
    }
  }
  painter.circles(ends, 4, selectedPaint);
}
