import type { Vec3 } from "../../core/document/records.generated";
import { cornersOf } from "../../core/math/oriented-box";
import { distance } from "../../core/math/vec";
import { bakeCurve } from "../../core/spline/bake";
import type { Segment } from "../../core/spline/segment";
import type { Knot } from "../../core/spline/shape";
import { defaultZoneAt, nextCrateSize } from "../../editor/edits/new-records";
import type { Editor } from "../../editor/state/editor";
import type { OpenEnd } from "../../editor/tools/draw-track";
import { MarqueeDrag } from "../../editor/tools/marquee-drag";
import { railTargetAt } from "../../editor/tools/rail-target";
import type { Pointer } from "../../editor/tools/tool";
import { boxOfCrate } from "../../editor/view/record-bounds";
import { drawBox, stretchOfRail } from "./highlights";
import { drawSmallFlag } from "./markers";
import { drawPin } from "./notes";
import { ink, type Pen } from "./pen";
import { drawDropLine } from "./points";
import { drawNote } from "./tag";
import { drawTape } from "./tape";

const tentative = { color: ink.light, width: 2, dash: [6, 5] };
const proposal = { fill: `${ink.accent}b0`, stroke: { color: ink.light, width: 2 } };

/** Shows what the current tool is doing, or what a click would do. */
export function drawPreviews(pen: Pen, editor: Editor): void {
  const { current, pointer, drag, target, select } = editor.tools;
  const hit = target.value?.hit;
  if (current.value === "measure") {
    drawTape(pen, editor);
    return;
  }
  if (!pointer.value) {
    return;
  }

  if (drag instanceof MarqueeDrag) {
    const { start, corner } = drag;
    const area = { x: start.x, y: start.y, width: corner.x - start.x, height: corner.y - start.y };
    pen.box(area, 0, { fill: `${ink.accent}22`, stroke: { color: ink.accent, width: 1 } });
  } else if (drag?.readout) {
    drawNote(pen, pointer.value, [{ text: drag.readout, color: ink.text }]);
  } else if (drag && select.gizmoFrame.value) {
    drawCoordinates(pen, editor, select.gizmoFrame.value.origin, pointer.value);
  } else if (current.value === "block" && !hit) {
    const corner = editor.tools.block.spotAt(pointer.value);
    pen.discs(corner ? [editor.camera.project(corner)] : [], 4, proposal);
  } else if (current.value === "crate") {
    drawNextCrate(pen, editor, pointer.value);
  } else if (current.value === "note" && !hit) {
    drawNextNote(pen, editor, pointer.value);
  } else if (current.value === "draw") {
    drawNextPoint(pen, editor, pointer.value);
  } else if (current.value === "station" && !hit) {
    drawNextStation(pen, editor, pointer.value);
  } else if ((current.value === "zone" || current.value === "marker") && !hit) {
    drawNextAnchored(pen, editor, pointer.value);
  } else if (hit?.part === "rail") {
    pen.discs([editor.camera.project(hit.position)], 4, proposal);
  }
}

/** The rail that the shaper would make. */
export function drawShaping(pen: Pen, { tools }: Editor): void {
  drawProposedRail(pen, tools.shapeForm.preview.value);
}

export function drawProposedRail(pen: Pen, segments: readonly Segment[]): void {
  const steps = 16;
  for (const segment of segments) {
    const positions = Array.from({ length: steps + 1 }, (_, i) => segment.positionAt(i / steps));
    pen.line(positions, { color: `${ink.dark}a0`, width: 5 });
    pen.line(positions, tentative);
  }
  const joints = segments.flatMap(({ start, end }) => [start, end]).flatMap((joint) => pen.see(joint) ?? []);
  pen.discs(joints, 3, proposal);
}

function drawCoordinates(pen: Pen, { units }: Editor, position: Vec3, pointer: Pointer): void {
  const words = position.flatMap((value, axis) => [
    { text: "XYZ".charAt(axis), color: ink.axes[axis] ?? ink.text, bold: true },
    { text: units.digits(value, "cm", 1), color: ink.text },
  ]);
  drawNote(pen, pointer, [...words, { text: units.display("cm").symbol, color: ink.quiet }]);
}

function drawNextPoint(pen: Pen, { tools, units, camera, level }: Editor, pointer: Pointer): void {
  const { end } = tools.draw;
  const closes = tools.draw.closes(pointer);
  const spot = end && closes ? end.tail.position : tools.draw.spotAt(pointer);
  if (!spot) {
    return;
  }

  drawDropLine(pen, spot, level);
  if (end) {
    pen.line(nextSegment(end, spot), tentative);
  }
  pen.discs([camera.project(spot)], closes ? 9 : 5, proposal);

  const length = end && units.format(distance(end.tip.position, spot), "cm", 0);
  const text = closes ? "Close the loop" : (length ?? `${units.format(spot[2], "cm", 1)} up`);
  drawNote(pen, pointer, [{ text, color: ink.text }]);
}

/** The rail from the open end to a spot, as the last few points would shape it. */
function nextSegment({ track, atStart }: OpenEnd, position: Vec3): Vec3[] {
  const { points, smoothing } = track.record;
  const lead: Knot[] = atStart ? points.slice(0, 3).toReversed() : points.slice(-3);
  const curve = bakeCurve({ points: [...lead, { position, type: "curve" }], smoothing, closed: false });
  const from = curve.knotDistance(lead.length - 1);
  return stretchOfRail(curve, from, curve.length - from);
}

function drawNextAnchored(pen: Pen, editor: Editor, pointer: Pointer): void {
  const site = railTargetAt(editor, pointer);
  if (!site) {
    return;
  }

  const { curve } = site.track;
  const foot = pen.camera.project(curve.positionAt(site.distance));
  if (editor.tools.current.value === "zone") {
    const { from, length } = defaultZoneAt(curve, site.distance);
    pen.line(stretchOfRail(curve, from, length), { color: `${ink.zone}90`, width: 8, round: true });
  } else {
    drawSmallFlag(pen, foot, ink.accent);
  }
  pen.discs([foot], 4, proposal);
  drawNote(pen, pointer, [
    { text: `At ${editor.units.format(curve.normalize(site.distance), "cm", 1)}`, color: ink.text },
  ]);
}

function drawNextCrate(pen: Pen, { tools, layout }: Editor, pointer: Pointer): void {
  const position = tools.crate.spotAt(pointer);
  if (position) {
    drawBox(pen, cornersOf(boxOfCrate({ position, size: nextCrateSize(layout), yaw: 0 })), proposal.stroke);
  }
}

function drawNextNote(pen: Pen, { tools, camera }: Editor, pointer: Pointer): void {
  const spot = tools.note.spotAt(pointer);
  if (spot) {
    drawPin(pen, camera.project(spot), proposal.fill);
  }
}

function drawNextStation(pen: Pen, { tools, camera }: Editor, pointer: Pointer): void {
  const site = tools.station.siteAt(pointer);
  if (site) {
    const { curve } = site.track;
    pen.line([site.position, curve.positionAt(site.distance)], tentative);
    pen.diamond(camera.project(site.position), 7, proposal);
  }
}
