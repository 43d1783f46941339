// What a playtest writes over the scene: names, notes, horns, and the rail that a jump would fly to.

import { truncate } from "../../editor/labels/label";
import type { LabelSpace } from "../../editor/labels/label-space";
import { placeNotes } from "../../editor/labels/notes";
import { colorOf } from "../../editor/team/collaborators";
import type { Pixel } from "../../editor/view/camera";
import { drawNotes } from "../../render/overlay/notes";
import { ink, type Pen } from "../../render/overlay/pen";
import { drawTag, tagWidth } from "../../render/overlay/tag";
import type { Horns } from "../horns";
import { advanced } from "../physics/vectors";
import { frameOn } from "../rider/grind";
import { homingTarget } from "../rider/homing";
import type { Session } from "../session";
import { inWorld } from "../world/car";

/** In centimetres. Notes show through walls, so only those nearby are drawn. */
const readingDistance = 2000;

export function drawSigns(pen: Pen, space: LabelSpace, session: Session, horns: Horns): void {
  drawRiders(pen, space, session, horns);
  drawNotes(pen, placeNotes(session.editor, space, { maxDepth: readingDistance }));
  drawBlast(pen, { x: pen.camera.width / 2, y: pen.camera.height / 2 }, horns.progressOf(session.id), ink.light);

  const target = homingTarget(session.body, session.world);
  const pixel = target && pen.see(frameOn(target).position);
  if (pixel) {
    pen.discs([pixel], 16, { stroke: { color: ink.dark, width: 5 } });
    pen.discs([pixel], 16, { stroke: { color: ink.warning, width: 3 } });
    pen.discs([pixel], 3, { fill: ink.warning });
  }
}

function drawRiders(pen: Pen, space: LabelSpace, { others, editor, world }: Session, horns: Horns): void {
  for (const peer of editor.collaborators.others) {
    const stance = others.get(peer.id)?.stance;
    const head = stance && {
      car: stance.car,
      position: advanced(stance.position, stance.basis[2], world.rules.height),
    };
    const pixel = head && pen.see(inWorld(head));
    if (pixel) {
      const words = [{ text: truncate(peer.name), color: colorOf(peer), bold: true }];
      const place = space.claim(pixel, tagWidth(words));
      if (place) {
        drawTag(pen, place, words);
      }
      drawBlast(pen, pixel, horns.progressOf(peer.id), colorOf(peer));
    }
  }
}

/** Rings that spread and thin out. */
function drawBlast(pen: Pen, middle: Pixel, progress: number | undefined, color: string): void {
  for (const share of progress === undefined ? [] : [progress, progress - 0.25].filter((share) => share > 0)) {
    pen.discs([middle], 12 + 90 * share, { stroke: { color, width: 5 * (1 - share) } });
  }
}
