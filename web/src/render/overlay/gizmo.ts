import type { GizmoHandle } from "../../editor/picking/gizmo";
import type { Editor } from "../../editor/state/editor";
import { type Pixel, pixelsBetween } from "../../editor/view/camera";
import type { Painter } from "./painter";
import { theme } from "./theme";

const headLength = 15;
const headHalfWidth = 5.5;
const knobSide = 11;

export function drawGizmo(painter: Painter, { tools }: Editor): void {
  const hit = tools.target.value?.hit;
  const held = hit?.part === "gizmo" ? hit.handle : undefined;
  const pointer = tools.pointer.value;

  if (tools.drag && held && pointer && tools.select.mode !== "move") {
    // The selection's middle and axes change during the drag, so the handle is drawn as it was at the press.
    painter.path([painter.camera.project(held.frame.origin), pointer], {
      stroke: { color: theme.light, dash: [4, 4] },
    });
    drawHandle(painter, held, true);
    return;
  }
  for (const handle of tools.select.gizmo) {
    // During a drag, the parts that are not in use would only hide the rail.
    if (!tools.drag || handle.name === held?.name) {
      drawHandle(painter, handle, handle.name === held?.name);
    }
  }
}

function drawHandle(painter: Painter, { shape, axis, outline }: GizmoHandle, highlighted: boolean): void {
  const color = shape === "halo" ? `${theme.light}c0` : theme.axes[axis];
  if (shape === "plane") {
    painter.path(outline, {
      fill: color + (highlighted ? "e0" : "50"),
      stroke: { color: highlighted ? theme.light : color, width: 1.2 },
    });
    return;
  }

  const [from, tip] = outline as [Pixel, Pixel];
  const length = pixelsBetween(from, tip);
  const [dx, dy] = [(tip.x - from.x) / length, (tip.y - from.y) / length];
  const neck = { x: tip.x - dx * headLength, y: tip.y - dy * headLength };
  const barb = (side: number) => ({ x: neck.x - dy * side * headHalfWidth, y: neck.y + dx * side * headHalfWidth });
  const line = shape === "arrow" ? [from, neck] : outline;
  const head = { fill: color, stroke: highlighted ? { color: theme.light } : undefined };

  if (highlighted) {
    painter.path(line, { stroke: { color: theme.light, width: shape === "halo" ? 4 : 6 } });
  }
  painter.path(line, { stroke: { color, width: shape === "halo" ? 1.5 : 2.5 } });
  if (shape === "arrow") {
    painter.path([tip, barb(1), barb(-1)], head);
  } else if (shape === "knob") {
    painter.square(tip, knobSide, head);
  }
}
