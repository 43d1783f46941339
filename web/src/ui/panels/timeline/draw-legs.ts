import { formatDuration } from "../../../core/format/time";
import type { TimelineAxis } from "../../../editor/graphs/timeline-axis";
import type { Rectangle } from "../../../editor/labels/label-space";
import { markerPassings } from "../../../editor/review/passing-times";
import { endsOf, nameOfLeg } from "../../../editor/review/timetable";
import type { Painter } from "../../../render/overlay/painter";
import { theme } from "../../../render/overlay/theme";

const fills = { leg: "#17404a", looped: "#1f6676", stop: "#22262e" };

// In pixels.
const padding = 5;
const minNamedWidth = 20;
const pinSpacing = 4;

/** The numbers of the legs that are in view, or whose stop is. */
function legsInView({ run, times }: TimelineAxis): number[] {
  return [...run.legs.keys()].slice(run.indexAt(times.min), run.indexAt(times.max) + 1);
}

/** A block for each leg and each stop, with as much of its name as there is room for. */
export function drawLegs(painter: Painter, axis: TimelineAxis, area: Rectangle, looped: number | undefined): void {
  const { run } = axis;
  // Thousands of legs may be in view, and of those that share a pixel one is enough.
  const lastColumns = new Map<string, number>();
  const block = (from: number, to: number, fill: string, color: string, texts: () => string[]) => {
    const left = Math.max(axis.shareOf(from), 0) * area.width;
    const width = Math.min(axis.shareOf(to), 1) * area.width - left - 1;
    if (width > 0 || (width > -1 && lastColumns.get(fill) !== Math.floor(left))) {
      lastColumns.set(fill, Math.floor(left));
      painter.box({ ...area, x: left, width: Math.max(width, 0.5) }, 4, { fill });
    }
    const text = width > minNamedWidth && texts().find((one) => painter.textWidth(one) <= width - 2 * padding);
    if (text) {
      painter.text({ x: left + padding, y: area.y + area.height / 2 }, text, { color, align: "left" });
    }
  };

  for (const index of legsInView(axis)) {
    const { depart = 0, arrive = 0 } = run.legs[index] ?? {};
    const leaves = run.leg(index + 1)?.depart ?? arrive;
    const [riding, standing] = [formatDuration(arrive - depart), formatDuration(leaves - arrive)];
    const station = endsOf(run, index).to?.name ?? "";
    block(depart, arrive, index === looped ? fills.looped : fills.leg, theme.accentTint, () => [
      `${nameOfLeg(run, index)} · ${riding}`,
      `→ ${station} · ${riding}`,
      `→ ${station}`,
      riding,
    ]);
    block(arrive, leaves, fills.stop, theme.quiet, () => [`${station} · ${standing}`, standing]);
  }
}

/** A pin for each time that a marker is passed, with its name where there is room before the next. */
export function drawMarkerPins(painter: Painter, axis: TimelineAxis, area: Rectangle): void {
  const passes = legsInView(axis).flatMap((index) => markerPassings(axis.run, index));

  const pins: { x: number; name: string }[] = [];
  for (const { place, time } of passes) {
    const x = axis.shareOf(time) * area.width;
    if (x >= 0 && x <= area.width && x - (pins.at(-1)?.x ?? -pinSpacing) >= pinSpacing) {
      pins.push({ x, name: place.record.name });
    }
  }

  const y = area.y + area.height / 2;
  for (const [i, { x, name }] of pins.entries()) {
    painter.diamond({ x, y }, 4, { fill: theme.light });
    const room = (pins[i + 1]?.x ?? area.width) - x - 3 * padding;
    if (room > minNamedWidth) {
      painter.text({ x: x + 8, y }, truncateToWidth(painter, name, room), { color: theme.text, align: "left" });
    }
  }
}

function truncateToWidth(painter: Painter, text: string, room: number): string {
  const letters = [...text];
  const share = room / painter.textWidth(text);
  return share >= 1 ? text : `${letters.slice(0, Math.floor(letters.length * share) - 1).join("")}…`;
}
