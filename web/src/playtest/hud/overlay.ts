// What a playtest draws over the scene: names, notes, horns, and the target of a homing jump.

import { truncate } from "../../editor/labels/label";
import type { LabelSpace } from "../../editor/labels/label-space";
import { placeNotes } from "../../editor/labels/notes";
import { colorOf } from "../../editor/team/collaborators";
import type { Pixel } from "../../editor/view/camera";
import { drawLabel, measureLabel } from "../../render/overlay/labels";
import { drawNotes } from "../../render/overlay/notes";
import type { Painter } from "../../render/overlay/painter";
import { theme } from "../../render/overlay/theme";
import type { Horns } from "../horns";
import { advanced } from "../physics/vectors";
import { frameOn } from "../rider/grind";
import { homingTarget } from "../rider/homing-jump";
import type { Session } from "../session";
import { inWorld } from "../world/live-wagon";

/** In centimetres. Notes show through walls, so only those nearby are drawn. */
const readingDistance = 2000;

export function drawPlaytestOverlay(painter: Painter, space: LabelSpace, session: Session, horns: Horns): void {
  drawRiders(painter, space, session, horns);
  drawNotes(painter, placeNotes(session.editor, space, { maxDepth: readingDistance }));
  const middle = { x: painter.camera.width / 2, y: painter.camera.height / 2 };
  drawHornRings(painter, middle, horns.progressOf(session.id), theme.light);

  const target = homingTarget(session.body, session.world);
  const pixel = target && painter.pixelInView(frameOn(target).position);
  if (pixel) {
    painter.circles([pixel], 16, { stroke: { color: theme.dark, width: 5 } });
    painter.circles([pixel], 16, { stroke: { color: theme.warning, width: 3 } });
    painter.circles([pixel], 3, { fill: theme.warning });
  }
}

function drawRiders(painter: Painter, space: LabelSpace, { others, editor, world }: Session, horns: Horns): void {
  for (const peer of editor.collaborators.others) {
    const pose = others.get(peer.id)?.pose;
    const head = pose && {
      wagon: pose.wagon,
      position: advanced(pose.position, pose.basis[2], world.rules.height),
    };
    const pixel = head && painter.pixelInView(inWorld(head));
    if (pixel) {
      const spans = [{ text: truncate(peer.name), color: colorOf(peer), bold: true }];
      const place = space.claim(pixel, measureLabel(spans));
      if (place) {
        drawLabel(painter, place, spans);
      }
      drawHornRings(painter, pixel, horns.progressOf(peer.id), colorOf(peer));
    }
  }
}

/** Rings that spread and thin out. */
function drawHornRings(painter: Painter, middle: Pixel, progress: number | undefined, color: string): void {
  for (const share of progress === undefined ? [] : [progress, progress - 0.25].filter((share) => share > 0)) {
    painter.circles([middle], 12 + 90 * share, { stroke: { color, width: 5 * (1 - share) } });
  }
}
