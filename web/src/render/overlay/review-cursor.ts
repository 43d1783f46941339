import { formatClock } from "../../core/format/time";
import { movementOn } from "../../editor/review/channel-readers";
import type { Editor } from "../../editor/state/editor";
import { outlineOf } from "./outline";
import { ink, type Pen } from "./pen";
import { drawNote } from "./tag";

/** Shows on the rail where the train is at the time that is pointed at on the graphs. */
export function drawReviewCursor(pen: Pen, { review, units }: Editor): void {
  const time = review.hoveredTime.value;
  const run = time === undefined ? undefined : review.graphData.peek()?.run;
  if (time === undefined || !run?.legs.length) {
    return;
  }

  const { length, track } = run.train;
  const { high } = movementOn(run, time);
  const strokes = [
    { color: ink.dark, width: 6, round: true },
    { color: ink.light, width: 3, round: true },
  ];
  pen.lines([outlineOf({ from: high - length, length }, track.curve, pen.camera)], strokes);

  const middle = track.curve.normalize(high - length / 2);
  const pixel = pen.see(track.curve.positionAt(middle));
  if (pixel) {
    pen.diamond(pixel, 7, { fill: ink.light, stroke: { color: ink.dark, width: 2 } });
    drawNote(pen, pixel, [
      { text: formatClock(time, 1), color: ink.text },
      { text: units.format(middle, "cm", 0), color: ink.quiet },
    ]);
  }
}
