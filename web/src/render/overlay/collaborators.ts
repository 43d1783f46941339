import type { Kind } from "../../core/document/key";
import { findAnchored } from "../../core/ride/zones-and-markers";
import type { Editor } from "../../editor/state/editor";
import { colorOf } from "../../editor/team/collaborators";
import type { Pixel } from "../../editor/view/camera";
import { extentOf } from "../../editor/view/record-bounds";
import { drawOutlines } from "./outlines";
import type { Painter } from "./painter";
import { theme } from "./theme";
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

/** Rings each collaborator's selection in their color. Rings on the same record are nested. */
export function drawCollaboratorSelections(painter: Painter, editor: Editor): void {
  const { collaborators, line, trains } = editor;
  const ringsAt = new Map<string, number>();
  for (const peer of collaborators.others) {
    const color = colorOf(peer);
    const keys = collaborators.selectionOf(peer);
    drawOutlines(painter, editor, keys, color);

    for (const key of keys.filter(({ kind }) => ringedKinds.has(kind))) {
      const [spot] = extentOf(key, line, trains);
      const pixel = spot && painter.pixelInView(spot);
      if (pixel) {
        const nested = ringsAt.get(String(spot)) ?? 0;
        ringsAt.set(String(spot), nested + 1);
        painter.circles([pixel], ringRadius + 3 * nested, { stroke: { color: theme.dark, width: 4.5 } });
        painter.circles([pixel], ringRadius + 3 * nested, { stroke: { color, width: 2.5 } });
      }
    }
  }
}

/** Outlines the zones that collaborators have selected, in their color. */
export function drawCollaboratorZones(painter: Painter, { collaborators, line }: Editor): void {
  for (const peer of collaborators.others) {
    const keys = collaborators.selectionOf(peer).filter(({ kind }) => kind === "zone");
    for (const zone of keys.flatMap((key) => findAnchored(line, key) ?? [])) {
      drawBands(painter, zone.track.curve, [zone], colorOf(peer), 5);
    }
  }
}

export function drawCollaboratorCursors(painter: Painter, { collaborators }: Editor): void {
  for (const peer of collaborators.others) {
    const spot = collaborators.cursors.get(peer.id);
    const tip = spot && painter.pixelInView(spot, 0);
    if (tip) {
      drawCursor(painter, tip, peer.playing ? `${peer.name} (riding)` : peer.name, colorOf(peer));
    }
  }
}

function drawCursor(painter: Painter, tip: Pixel, name: string, fill: string): void {
  const edge = { color: theme.dark, width: 1 };
  const corners = arrow.map(([x, y]) => ({ x: tip.x + x, y: tip.y + y }));
  painter.path(corners, { fill, stroke: edge });

  const [width, height] = [painter.textWidth(name, true) + 12, 18];
  const [x, y] = [Math.min(tip.x + 11, painter.camera.width - width), tip.y + 16];
  painter.box({ x, y, width, height }, 5, { fill, stroke: edge });
  painter.text({ x: x + width / 2, y: y + height / 2 }, name, { color: theme.dark, bold: true });
}
