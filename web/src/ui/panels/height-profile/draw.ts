import { sameKey } from "../../../core/document/key";
import type { Vec3 } from "../../../core/document/records.generated";
import { clamp } from "../../../core/math/clamp";
import type { BakedTrack } from "../../../core/ride/track";
import { type Chart, ticksIn } from "../../../editor/graphs/chart";
import type { HeightProfile } from "../../../editor/graphs/height-profile";
import { measureSegment } from "../../../editor/shaping/segment-length-and-grade";
import type { Editor } from "../../../editor/state/editor";
import type { Painter } from "../../../render/overlay/painter";
import { selectedPaint, theme } from "../../../render/overlay/theme";

const colors = { grid: "#ffffff12", rule: "#ffffff30", surface: "#87929f50", skyline: "#87929f30" };
const quiet = { color: theme.quiet };

// In pixels.
const sampleSpacing = 4;
const minPointSpacing = 10;
const roomForGrade = 64;

export function drawProfile(painter: Painter, profile: HeightProfile, editor: Editor): void {
  const { width, height } = profile.size.value;
  const chart = profile.chart.value;
  const track = editor.activeTrack;
  painter.context.clearRect(0, 0, width, height);
  if (!track || track.curve.length === 0) {
    painter.text({ x: width / 2, y: height / 2 }, "Draw a track to see its heights", quiet);
    return;
  }

  drawScales(painter, chart, editor);
  drawRail(painter, chart, track, editor);
  drawStations(painter, chart, track);
  drawGrades(painter, chart, track, editor);
  drawPoints(painter, profile, editor);

  const band = profile.band.value;
  if (band) {
    const area = { ...chart.area, x: band.min, width: band.max - band.min };
    painter.box(area, 0, { fill: `${theme.accent}22`, stroke: { color: theme.accent, width: 1 } });
  }
}

function drawScales(painter: Painter, chart: Chart, { units }: Editor): void {
  const { area, across, up } = chart;
  for (const height of ticksIn(up, area.height / 28)) {
    const line = [chart.pixelOf(across.min, height), chart.pixelOf(across.max, height)] as const;
    painter.path(line, { stroke: { color: colors.grid, width: 1 } });
    painter.text({ x: area.x - 10, y: line[0].y }, units.format(height, "cm"), { ...quiet, align: "right" });
  }
  for (const distance of ticksIn(across, area.width / 90)) {
    const foot = chart.pixelOf(distance, up.min);
    painter.path([foot, chart.pixelOf(distance, up.max)], { stroke: { color: colors.grid, width: 1 } });
    painter.text({ x: foot.x, y: foot.y + 12 }, units.format(distance, "cm"), quiet);
  }
}

/** Draws the rail over the surface below it, and more faintly, the top of whatever it runs into or under. */
function drawRail(painter: Painter, chart: Chart, { curve }: BakedTrack, { level }: Editor): void {
  const { area, across, up } = chart;
  const steps = Math.ceil(area.width / sampleSpacing);
  const to = Math.min(across.max, curve.length);
  const samples = Array.from({ length: steps + 1 }, (_, step) => {
    const distance = across.min + ((to - across.min) * step) / steps;
    return { distance, position: curve.positionAt(distance) };
  });

  const within = (height: number) => clamp(height, up.min, up.max);
  const fillUnder = (heightAt: (position: Vec3) => number, fill: string) => {
    const outline = samples.map(({ distance, position }) => chart.pixelOf(distance, within(heightAt(position))));
    painter.path([chart.pixelOf(across.min, up.min), ...outline, chart.pixelOf(to, up.min)], { fill });
  };
  fillUnder((position) => level.topAt(position), colors.skyline);
  fillUnder((position) => level.heightUnder(position), colors.surface);

  const rail = samples.map(({ distance, position }) => chart.pixelOf(distance, position[2]));
  painter.path(rail, { stroke: { color: theme.accent, width: 2.5 } });
}

function drawStations(painter: Painter, chart: Chart, { stations }: BakedTrack): void {
  const { area, across, up } = chart;
  let free = 0;
  for (const { distance, record } of stations.filter((station) => station.distance >= across.min)) {
    const top = chart.pixelOf(distance, up.max);
    if (distance > across.max + 1 || top.x < free) {
      continue;
    }
    const name = [...record.name].slice(0, 20).join("");
    const half = painter.textWidth(name) / 2;
    const x = Math.min(Math.max(top.x, free + half), area.x + area.width + 16 - half);
    painter.path([top, chart.pixelOf(distance, up.min)], { stroke: { color: colors.rule, width: 1, dash: [3, 3] } });
    painter.text({ x, y: top.y - 10 }, name, { color: theme.text });
    free = x + half + 8;
  }
}

function drawGrades(painter: Painter, chart: Chart, track: BakedTrack, { units }: Editor): void {
  const { curve, record } = track;
  const { area, across } = chart;
  for (const [i, segment] of curve.segments.entries()) {
    const middle = curve.knotDistance(i) + segment.length / 2;
    const hasRoom = (segment.length / (across.max - across.min)) * area.width > roomForGrade;
    const isInView = middle > across.min && middle < across.max;
    const grade = hasRoom && isInView ? measureSegment(track, (i + 1) % record.points.length)?.grade : undefined;
    if (grade !== undefined && Number.isFinite(grade) && Math.abs(grade) >= 0.0005) {
      const { x, y } = chart.pixelOf(middle, curve.positionAt(middle)[2]);
      painter.text({ x, y: y - 14 }, (grade > 0 ? "+" : "") + units.format(grade * 100, "%"), quiet);
    }
  }
}

function drawPoints(painter: Painter, profile: HeightProfile, { selection, units }: Editor): void {
  const { points } = profile;
  let last = Number.NEGATIVE_INFINITY;
  const spaced = points.filter(({ x }) => {
    const hasRoom = x - last >= minPointSpacing;
    last = hasRoom ? x : last;
    return hasRoom;
  });
  const selected = points.filter(({ key }) => selection.has(key));
  painter.circles(spaced, 4.5, { fill: theme.light, stroke: { color: theme.dark, width: 2 } });
  painter.circles(selected, 5.5, selectedPaint);

  const hovered = points.find(({ key }) => sameKey(key, profile.target.value?.hit));
  if (hovered) {
    painter.circles([hovered], 7, selectedPaint);
    painter.text({ x: hovered.x, y: hovered.y + 18 }, units.format(hovered.position[2], "cm"), { color: theme.text });
  }
}
