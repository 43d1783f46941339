import type { Line } from "../../core/ride/line";
import { zonesOn } from "../../core/ride/zones-and-markers";
import { type FindingLabel, findingsOnRail } from "../../editor/labels/findings";
import type { Editor } from "../../editor/state/editor";
import type { Finding } from "../../sync/messages.generated";
import { outlineOf } from "./outline";
import { ink, type Pen } from "./pen";
import { drawProposedRail } from "./previews";
import { drawLabels } from "./tag";
import { drawBands } from "./zones";

/** In pixels. A speed zone's band is wider, and shows at both sides. */
const bandWidth = 4;
const spotRadius = 8;

/** In centimetres: a finding that is shorter than this is drawn as a ring round its spot. */
const shortestBand = 100;

function colorOf({ severity }: Finding): string {
  return severity === "error" ? ink.error : ink.warning;
}

/** Paints each finding on its stretch of rail, errors over warnings, and lights the one in hand. */
export function drawFindings(pen: Pen, editor: Editor): void {
  const { findings, line } = editor;
  const shown = findingsOnRail(editor);
  for (const severity of ["warning", "error"]) {
    const alike = shown.filter((finding) => finding.severity === severity);
    drawStretches(pen, line, alike, ink.dark, 1);
  }
  for (const lit of [findings.open.value, findings.hovered.value]) {
    drawStretches(pen, line, lit ? [lit] : [], ink.light, 2);
  }
}

/** The findings are of one severity. */
function drawStretches(pen: Pen, line: Line, findings: readonly Finding[], edge: string, edgeWidth: number): void {
  const [first] = findings;
  if (!first) {
    return;
  }
  const strokes = [
    { color: edge, width: bandWidth + 2 * edgeWidth, round: true },
    { color: colorOf(first), width: bandWidth, round: true },
  ];

  const bands = findings.map(({ track, from, to }) => {
    const curve = line.track(track)?.curve;
    return curve && to - from >= shortestBand ? outlineOf({ from, length: to - from }, curve, pen.camera) : [];
  });
  pen.lines(bands, strokes);

  const spots = findings.flatMap(({ from, to, position }) => (to - from < shortestBand && pen.see(position)) || []);
  for (const stroke of strokes) {
    pen.discs(spots, spotRadius + 2, { stroke: { ...stroke, width: stroke.width - 1 } });
  }
}

export function drawFindingLabels(pen: Pen, labels: readonly FindingLabel[]): void {
  drawLabels(pen, labels, ({ finding, selected }) => (selected ? colorOf(finding) : undefined));
}

/** What the fix under the pointer would change: the rail, a new speed zone, or where a station stops. */
export function drawFixPreview(pen: Pen, { findings, line }: Editor): void {
  for (const track of findings.fixes.preview.value?.tracks ?? []) {
    const present = line.track(track.id);
    if (!present || present === track) {
      continue;
    }

    const kept = new Set(present.curve.segments);
    const reshaped = track.curve.segments.filter((segment) => !kept.has(segment));
    drawProposedRail(pen, reshaped);

    const newZones = zonesOn(track).filter(({ record }) => !line.layout.zones.includes(record));
    drawBands(pen, track.curve, newZones, ink.light, 2.5);

    const moved = track.stations.filter(({ record }) => record !== present.station(record.id)?.record);
    const stops = moved.flatMap(({ railPoint }) => pen.see(railPoint) ?? []);
    pen.discs(stops, spotRadius, { fill: ink.accent, stroke: { color: ink.light, width: 2 } });
  }
}
