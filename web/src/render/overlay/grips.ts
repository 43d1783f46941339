import { equals } from "../../core/math/vec";
import type { SelectionHandle } from "../../editor/picking/pick";
import type { Editor } from "../../editor/state/editor";
import { ink, type Pen } from "./pen";

/** The selection's small handles: its tangents, a block's faces, a zone's ends, and the passes near a station. */
export function gripsToShow({ tools }: Editor): SelectionHandle[] {
  const held = tools.target.value?.hit?.part;
  const hasGrips = tools.tool === tools.select || tools.tool === tools.block || tools.tool === tools.zone;
  const dragsSomethingElse = tools.drag && held !== "tangent" && held !== "face" && held !== "zone end";
  return hasGrips && !dragsSomethingElse ? tools.select.selectionHandles : [];
}

export function drawGrips(pen: Pen, { tools }: Editor, grips: readonly SelectionHandle[]): void {
  const hit = tools.target.value?.hit;
  for (const grip of grips) {
    drawGrip(pen, grip, hit?.part === grip.part && equals(hit.position, grip.position));
  }
}

function drawGrip(pen: Pen, grip: SelectionHandle, lit: boolean): void {
  if (grip.part === "tangent") {
    pen.line([grip.point, grip.position], { color: `${ink.dark}90`, width: 3.5 });
    pen.line([grip.point, grip.position], { color: ink.light });
  }
  const pixel = pen.see(grip.position);
  if (pixel && grip.part === "pass") {
    pen.discs([pixel], 10, { fill: lit ? ink.accent : ink.panel, stroke: { color: ink.accent, width: 2 } });
    pen.text(pixel, grip.letter, { color: lit ? ink.dark : ink.text, bold: true });
  } else if (pixel) {
    pen.square(pixel, lit ? 12 : 9, { fill: lit ? ink.accent : ink.dark, stroke: { color: ink.light, width: 2 } });
  }
}
