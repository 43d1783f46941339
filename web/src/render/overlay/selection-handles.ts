import { equals } from "../../core/math/vec";
import type { SelectionHandle } from "../../editor/picking/pick";
import type { Editor } from "../../editor/state/editor";
import type { Painter } from "./painter";
import { selectedPaint, theme } from "./theme";

/** The selection's small handles: its tangents, a block's faces, a zone's ends, and the passes near a station. */
export function visibleSelectionHandles({ tools }: Editor): SelectionHandle[] {
  const held = tools.target.value?.hit?.part;
  const hasHandles = tools.tool === tools.select || tools.tool === tools.block || tools.tool === tools.zone;
  const dragsSomethingElse = tools.drag && held !== "tangent" && held !== "face" && held !== "zone end";
  return hasHandles && !dragsSomethingElse ? tools.select.selectionHandles : [];
}

export function drawSelectionHandles(painter: Painter, { tools }: Editor, handles: readonly SelectionHandle[]): void {
  const hit = tools.target.value?.hit;
  for (const handle of handles) {
    drawHandle(painter, handle, hit?.part === handle.part && equals(hit.position, handle.position));
  }
}

function drawHandle(painter: Painter, handle: SelectionHandle, highlighted: boolean): void {
  if (handle.part === "tangent") {
    painter.line([handle.point, handle.position], { color: `${theme.dark}90`, width: 3.5 });
    painter.line([handle.point, handle.position], { color: theme.light });
  }
  const pixel = painter.pixelInView(handle.position);
  if (pixel && handle.part === "pass") {
    const fill = highlighted ? theme.accent : theme.panel;
    painter.circles([pixel], 10, { fill, stroke: { color: theme.accent, width: 2 } });
    painter.text(pixel, handle.letter, { color: highlighted ? theme.dark : theme.text, bold: true });
  } else if (pixel) {
    painter.square(pixel, highlighted ? 12 : 9, highlighted ? selectedPaint : { ...selectedPaint, fill: theme.dark });
  }
}
