import type { BakedTrack } from "../../core/ride/track";
import { pickRail } from "../picking/pick-rail";
import type { Editor } from "../state/editor";
import { snapAlongRail } from "./rail-slider";
import type { Pointer, PointerTarget } from "./tool";

/** A spot on a rail. */
export interface RailTarget {
  readonly track: BakedTrack;
  readonly distance: number;
}

/** In pixels. These tools can mean nothing but the rail, so they need no careful aim. */
const pickRadius = 40;

export function railTargetAt(editor: Editor, pointer: Pointer): RailTarget | undefined {
  const rail = pickRail(editor.line, editor.camera, pointer, pickRadius);
  return rail && { track: rail.track, distance: snapAlongRail(editor, rail.track.curve, rail.distance, pointer) };
}

export function offTheRail({ notices }: Editor): PointerTarget {
  return { cursor: "not-allowed", click: () => notices.showRefusal("Point at a rail") };
}
