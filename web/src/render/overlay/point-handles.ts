import type { Vec3 } from "../../core/document/records.generated";
import { pointHandleRadius } from "../../editor/labels/point-handles";
import type { Level } from "../../editor/level/level";
import type { Editor } from "../../editor/state/editor";
import type { Pixel } from "../../editor/view/camera";
import type { Painter } from "./painter";
import { selectedPaint, theme } from "./theme";

const outline = { color: theme.dark, width: 2 };
const maxDropLines = 20;

export function drawPointHandles(painter: Painter, handles: readonly Pixel[]): void {
  painter.circles(handles, pointHandleRadius, { fill: theme.light, stroke: outline });
}

/** Highlights the hovered point and the selected ones. A selected point also gets a line to the surface below. */
export function drawActivePoints(painter: Painter, editor: Editor): void {
  const selected = editor.selection.points.flatMap((key) => editor.find(key) ?? []).map(({ position }) => position);
  for (const position of selected.length <= maxDropLines ? selected : []) {
    drawDropLine(painter, position, editor.level);
  }
  painter.circles(painter.pixelsInView(selected), pointHandleRadius + 1.5, selectedPaint);

  const hit = editor.tools.target.value?.hit;
  const hovered = hit?.part === "point" && !editor.tools.busy ? painter.pixelInView(hit.position) : undefined;
  if (hovered) {
    painter.circles([hovered], pointHandleRadius + 7, { fill: `${theme.accent}55` });
    painter.circles([hovered], pointHandleRadius + 2, selectedPaint);
  }
}

export function drawDropLine(painter: Painter, position: Vec3, level: Level): void {
  const foot: Vec3 = [position[0], position[1], level.heightUnder(position)];
  painter.line([position, foot], { color: `${theme.light}b0`, width: 1, dash: [3, 4] });

  const size = 7 * painter.camera.pixelSizeAt(foot);
  const ring = Array.from({ length: 21 }, (_, i): Vec3 => {
    const angle = (i / 20) * 2 * Math.PI;
    return [foot[0] + size * Math.cos(angle), foot[1] + size * Math.sin(angle), foot[2]];
  });
  painter.line(ring, { color: `${theme.light}d0`, width: 1.2 });
}
