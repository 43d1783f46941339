import type { Vec3 } from "../../core/document/records.generated";
import { pointHandleRadius } from "../../editor/labels/point-handles";
import type { Level } from "../../editor/level/level";
import type { Editor } from "../../editor/state/editor";
import type { Pixel } from "../../editor/view/camera";
import { ink, type Pen } from "./pen";

const outline = { color: ink.dark, width: 2 };
const mostDropLines = 20;

export function drawPointHandles(pen: Pen, handles: readonly Pixel[]): void {
  pen.discs(handles, pointHandleRadius, { fill: ink.light, stroke: outline });
}

/** The hovered point and the selected ones. Those also drop a line to the surface, which shows their height. */
export function drawActivePoints(pen: Pen, editor: Editor): void {
  const selected = editor.selection.points.flatMap((key) => editor.find(key) ?? []).map(({ position }) => position);
  for (const position of selected.length <= mostDropLines ? selected : []) {
    drawDropLine(pen, position, editor.level);
  }
  const pixels = selected.flatMap((position) => pen.see(position) ?? []);
  pen.discs(pixels, pointHandleRadius + 1.5, { fill: ink.accent, stroke: { color: ink.light, width: 2 } });

  const hit = editor.tools.target.value?.hit;
  const hovered = hit?.part === "point" && !editor.tools.busy ? pen.see(hit.position) : undefined;
  if (hovered) {
    pen.discs([hovered], pointHandleRadius + 7, { fill: `${ink.accent}55` });
    pen.discs([hovered], pointHandleRadius + 2, { fill: ink.accent, stroke: { color: ink.light, width: 2 } });
  }
}

export function drawDropLine(pen: Pen, position: Vec3, level: Level): void {
  const foot: Vec3 = [position[0], position[1], level.heightUnder(position)];
  pen.line([position, foot], { color: `${ink.light}b0`, width: 1, dash: [3, 4] });

  const size = 7 * pen.camera.pixelSizeAt(foot);
  const ring = Array.from({ length: 21 }, (_, i): Vec3 => {
    const angle = (i / 20) * 2 * Math.PI;
    return [foot[0] + size * Math.cos(angle), foot[1] + size * Math.sin(angle), foot[2]];
  });
  pen.line(ring, { color: `${ink.light}d0`, width: 1.2 });
}
