import type { Editor } from "../editing/editor";
import type { GizmoHandle } from "../tools/gizmo";
import { type Pixel, pixelsBetween } from "../view/camera";
import { ink, type Pen } from "./pen";

const headLength = 15;
const headHalfWidth = 5.5;

export function drawGizmo(pen: Pen, { tools }: Editor): void {
  const hit = tools.grab.value?.hit;
  const held = hit?.part === "gizmo" ? hit.handle : undefined;
  const dragging = tools.state.value.name === "dragging";

  for (const handle of tools.select.gizmo) {
    // During a drag, the parts that are not in use would only hide the rail.
    if (!dragging || handle.name === held) {
      drawHandle(pen, handle, handle.name === held);
    }
  }
}

function drawHandle(pen: Pen, { shape, axis, outline }: GizmoHandle, lit: boolean): void {
  const color = ink.axes[axis];
  if (shape === "plane") {
    pen.path(outline, { fill: color + (lit ? "e0" : "50"), stroke: { color: lit ? ink.light : color, width: 1.2 } });
    return;
  }

  const [from, tip] = outline as [Pixel, Pixel];
  const length = pixelsBetween(from, tip);
  const [dx, dy] = [(tip.x - from.x) / length, (tip.y - from.y) / length];
  const neck = { x: tip.x - dx * headLength, y: tip.y - dy * headLength };
  const barb = (side: number) => ({ x: neck.x - dy * side * headHalfWidth, y: neck.y + dx * side * headHalfWidth });

  if (lit) {
    pen.path([from, neck], { stroke: { color: ink.light, width: 6 } });
  }
  pen.path([tip, barb(1), barb(-1)], { fill: color, stroke: lit ? { color: ink.light } : undefined });
  pen.path([from, neck], { stroke: { color, width: lit ? 3 : 2.5 } });
}
