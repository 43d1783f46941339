import { formatCount } from "../../../core/format/plurals";
import { formatDuration } from "../../../core/format/time";
import type { Run } from "../../../core/traffic/run";
import { isCrowded, legGroupsOf, turnIn } from "../../../editor/graphs/crowded-legs";
import type { TimelineAxis } from "../../../editor/graphs/timeline-axis";
import type { Rectangle } from "../../../editor/labels/label-space";
import { goalOf, nameOfLeg, waitsAfter } from "../../../editor/review/timetable";
import { blockerName, describeWait, isJam } from "../../../editor/review/waits";
import type { Painter } from "../../../render/overlay/painter";
import { theme } from "../../../render/overlay/theme";
import { hatch } from "./hatch";

interface BlockStyle {
  readonly fill: string;
  readonly text: string;
  /** The colour of its stripes, which tell a wait from a stop. */
  readonly stripes?: string;
}

const styles = {
  leg: { fill: "#17404a", text: theme.accentTint },
  looped: { fill: "#1f6676", text: theme.accentTint },
  stop: { fill: "#22262e", text: theme.quiet },
  wait: { fill: "#39404d", text: theme.light, stripes: "#ffffff2b" },
  jam: { fill: "#55231f", text: theme.light, stripes: `${theme.error}55` },
} satisfies Record<string, BlockStyle>;

// In pixels.
const padding = 5;
const minNamedWidth = 20;
const minGroupWidth = 150;

/** The numbers of the legs that are in view, or whose stop is. */
export function legsInView({ run, times }: TimelineAxis): number[] {
  const first = run.indexAt(times.min);
  return Array.from({ length: run.indexAt(times.max) + 1 - first }, (_, i) => first + i);
}

/** A block for each leg, stop and wait, or for each group of crowded legs, with as much of its name as there is room for. */
export function drawLegs(painter: Painter, axis: TimelineAxis, area: Rectangle, looped: number | undefined): void {
  const { run } = axis;
  const placeOf = (from: number, to: number) => {
    const left = Math.max(axis.shareOf(from), 0) * area.width;
    return { left, width: Math.min(axis.shareOf(to), 1) * area.width - left - 1 };
  };
  const fits = (text: string, from: number, to: number) =>
    painter.textWidth(text) <= placeOf(from, to).width - 2 * padding;

  const label = (from: number, to: number, style: BlockStyle, texts: () => string[]) => {
    const { left, width } = placeOf(from, to);
    const text = width > minNamedWidth && texts().find((one) => fits(one, from, to));
    if (text) {
      painter.text({ x: left + padding, y: area.y + area.height / 2 }, text, { color: style.text, align: "left" });
    }
  };

  const block = (from: number, to: number, style: BlockStyle, texts: () => string[]) => {
    const { left, width } = placeOf(from, to);
    const box = { ...area, x: left, width: Math.max(width, 0.5) };
    if (width > -1) {
      painter.box(box, 4, { fill: style.fill });
    }
    if (style.stripes && width > padding) {
      hatch(painter, box, style.stripes);
    }
    label(from, to, style, texts);
  };

  const stopAfter = (index: number) => {
    const [since, waits] = [run.leg(index)?.arrive ?? 0, waitsAfter(run, index)];
    return { since, waits, due: waits[0]?.from ?? run.leg(index + 1)?.depart ?? since };
  };

  /** A stop with no name has no text at all. */
  const drawStand = ({ since, due, waits }: ReturnType<typeof stopAfter>, name: string | undefined) => {
    const standing = formatDuration(due - since);
    block(since, due, styles.stop, () => (name === undefined ? [] : [`${name} · ${standing}`, standing]));
    for (const wait of waits) {
      const shortest = isJam(run, wait) ? ["Jam"] : [blockerName(run, wait), "Wait"];
      const style = isJam(run, wait) ? styles.jam : styles.wait;
      block(wait.from, Math.min(wait.to, axis.times.max), style, () => [describeWait(run, wait), ...shortest]);
    }
  };

  if (isCrowded(axis, area.width)) {
    for (const group of legGroupsOf(axis, area.width / minGroupWidth)) {
      const legs = formatCount(group.last + 1 - group.first, "leg");
      const turn = turnIn(axis, group);
      const goal = `${turn === undefined ? "→" : "⇄"} ${goalOf(run, turn ?? group.last)?.name ?? "End"}`;
      block(group.times.min, group.times.max, styles.leg, () => [`${legs} ${goal}`, legs]);
    }
    const lastWait = run.delays.at(-1);
    if (lastWait && isJam(run, lastWait)) {
      block(lastWait.from, axis.times.max, styles.jam, () => ["Jam"]);
    }
    return;
  }

  drawStand(stopAfter(-1), "Start delay");
  for (const index of legsInView(axis)) {
    const leg = run.leg(index);
    if (leg) {
      const riding = formatDuration(leg.arrive - leg.depart);
      const station = goalOf(run, index)?.name ?? "";
      const isLooped = looped !== undefined && areLapsApart(run, looped, index);
      const style = isLooped ? styles.looped : styles.leg;
      const stop = stopAfter(index);
      // Where the leg has no room for its station, the name runs on over the stop.
      if (!fits(`→ ${station}`, leg.depart, leg.arrive) && fits(station, leg.depart, stop.due)) {
        block(leg.depart, leg.arrive, style, () => []);
        drawStand(stop, undefined);
        label(leg.depart, stop.due, style, () => [`→ ${station}`, station]);
      } else {
        block(leg.depart, leg.arrive, style, () => [
          `${nameOfLeg(run, index)} · ${riding}`,
          `→ ${station} · ${riding}`,
          `→ ${station}`,
          riding,
        ]);
        drawStand(stop, station);
      }
    }
  }
}

/** Whether two numbers are those of one leg, in the same round trip or in different ones. */
function areLapsApart({ legs, leadIn, roundTrip }: Run, a: number, b: number): boolean {
  return a === b || (roundTrip !== undefined && Math.min(a, b) >= leadIn && (a - b) % (legs.length - leadIn) === 0);
}
