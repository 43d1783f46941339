import type { BakedTrack } from "../../core/ride/track";
import { insertKeepingShape } from "../shaping/insert-keeping-shape";
import type { Editor } from "../state/editor";
import { pointOnRail } from "./new-points";

/** A plain new point bends the rail a little. Keeping the shape exactly makes it and its neighbours custom. */
export function insertPoint(editor: Editor, track: BakedTrack, distance: number, keepShape: boolean): void {
  const { key, op } = pointOnRail(track, distance);
  const plain = { ops: [op], select: [key], message: "" };
  editor.applyPlan("Insert point", keepShape ? insertKeepingShape(track, distance) : plain);
}
