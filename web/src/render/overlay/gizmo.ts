import type { GizmoHandle } from "../../editor/picking/gizmo";
import type { Editor } from "../../editor/state/editor";
import { type Pixel, pixelsBetween } from "../../editor/view/camera";
import { ink, type Pen } from "./pen";

const headLength = 15;
const headHalfWidth = 5.5;
const knobSide = 11;

export function drawGizmo(pen: Pen, { tools }: Editor): void {
  const hit = tools.target.value?.hit;
  const held = hit?.part === "gizmo" ? hit.handle : undefined;
  const pointer = tools.pointer.value;

  if (tools.drag && held && pointer && tools.select.mode !== "move") {
    // The selection's middle and axes change as it turns, so the handle is kept as it was taken.
    pen.path([pen.camera.project(held.frame.origin), pointer], { stroke: { color: ink.light, dash: [4, 4] } });
    drawHandle(pen, held, true);
    return;
  }
  for (const handle of tools.select.gizmo) {
    // During a drag, the parts that are not in use would only hide the rail.
    if (!tools.drag || handle.name === held?.name) {
      drawHandle(pen, handle, handle.name === held?.name);
    }
  }
}

function drawHandle(pen: Pen, { shape, axis, outline }: GizmoHandle, lit: boolean): void {
  const color = shape === "halo" ? `${ink.light}c0` : ink.axes[axis];
  if (shape === "plane") {
    pen.path(outline, { fill: color + (lit ? "e0" : "50"), stroke: { color: lit ? ink.light : color, width: 1.2 } });
    return;
  }

  const [from, tip] = outline as [Pixel, Pixel];
  const length = pixelsBetween(from, tip);
  const [dx, dy] = [(tip.x - from.x) / length, (tip.y - from.y) / length];
  const neck = { x: tip.x - dx * headLength, y: tip.y - dy * headLength };
  const barb = (side: number) => ({ x: neck.x - dy * side * headHalfWidth, y: neck.y + dx * side * headHalfWidth });
  const line = shape === "arrow" ? [from, neck] : outline;
  const head = { fill: color, stroke: lit ? { color: ink.light } : undefined };

  if (lit) {
    pen.path(line, { stroke: { color: ink.light, width: shape === "halo" ? 4 : 6 } });
  }
  pen.path(line, { stroke: { color, width: shape === "halo" ? 1.5 : 2.5 } });
  if (shape === "arrow") {
    pen.path([tip, barb(1), barb(-1)], head);
  } else if (shape === "knob") {
    pen.square(tip, knobSide, head);
  }
}
