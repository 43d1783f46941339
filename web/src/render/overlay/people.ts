import type { Kind } from "../../core/document/key";
import { findAnchored } from "../../core/ride/zones-and-markers";
import type { Editor } from "../../editor/state/editor";
import { colorOf } from "../../editor/team/collaborators";
import type { Pixel } from "../../editor/view/camera";
import { extentOf } from "../../editor/view/record-bounds";
import { outline } from "./highlights";
import { ink, type Pen } from "./pen";
import { drawBands } from "./zones";

const ringRadius = 9;
const ringedKinds = new Set<Kind>(["point", "station", "marker", "note"]);
/** The outline of a pointer, in pixels from its tip. */
const arrow = [
  [0, 0],
  [1.5, 17],
  [6, 12.5],
  [12.5, 12],
] as const;

/** Rings what each of the others has selected, in their colour. Where several have the same, the rings nest. */
export function drawTheirSelections(pen: Pen, editor: Editor): void {
  const { collaborators, line, trains } = editor;
  const ringsAt = new Map<string, number>();
  for (const peer of collaborators.others) {
    const color = colorOf(peer);
    const keys = collaborators.selectionOf(peer);
    outline(pen, editor, keys, color);

    for (const key of keys.filter(({ kind }) => ringedKinds.has(kind))) {
      const [spot] = extentOf(key, line, trains);
      const pixel = spot && pen.see(spot);
      if (pixel) {
        const nested = ringsAt.get(String(spot)) ?? 0;
        ringsAt.set(String(spot), nested + 1);
        pen.discs([pixel], ringRadius + 3 * nested, { stroke: { color: ink.dark, width: 4.5 } });
        pen.discs([pixel], ringRadius + 3 * nested, { stroke: { color, width: 2.5 } });
      }
    }
  }
}

/** Edges the zones that the others have selected, in their colour. */
export function drawTheirZones(pen: Pen, { collaborators, line }: Editor): void {
  for (const peer of collaborators.others) {
    const keys = collaborators.selectionOf(peer).filter(({ kind }) => kind === "zone");
    for (const zone of keys.flatMap((key) => findAnchored(line, key) ?? [])) {
      drawBands(pen, zone.track.curve, [zone], colorOf(peer), 5);
    }
  }
}

export function drawTheirCursors(pen: Pen, { collaborators }: Editor): void {
  for (const peer of collaborators.others) {
    const spot = collaborators.cursors.get(peer.id);
    const tip = spot && pen.see(spot, 0);
    if (tip) {
      drawCursor(pen, tip, peer.playing ? `${peer.name} (riding)` : peer.name, colorOf(peer));
    }
  }
}

function drawCursor(pen: Pen, tip: Pixel, name: string, fill: string): void {
  const edge = { color: ink.dark, width: 1 };
  const corners = arrow.map(([x, y]) => ({ x: tip.x + x, y: tip.y + y }));
  pen.path(corners, { fill, stroke: edge });

  const [width, height] = [pen.textWidth(name, true) + 12, 18];
  const [x, y] = [Math.min(tip.x + 11, pen.camera.width - width), tip.y + 16];
  pen.box({ x, y, width, height }, 5, { fill, stroke: edge });
  pen.text({ x: x + width / 2, y: y + height / 2 }, name, { color: ink.dark, bold: true });
}
