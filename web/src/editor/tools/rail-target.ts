import type { BakedTrack } from "../../core/ride/track";
import { pickRail } from "../picking/pick-rail";
import type { Editor } from "../state/editor";
import { settled } from "./rail-slider";
import type { Grab, Pointer } from "./tool";

/** A spot on a rail. */
export interface RailSite {
  readonly track: BakedTrack;
  readonly distance: number;
}

/** In pixels. These tools can mean nothing but the rail, so they need no careful aim. */
const reach = 40;

export function railSiteAt(editor: Editor, pointer: Pointer): RailSite | undefined {
  const rail = pickRail(editor.line, editor.camera, pointer, reach);
  return rail && { track: rail.track, distance: settled(editor, rail.track.curve, rail.distance, pointer) };
}

export function offTheRail({ notices }: Editor): Grab {
  return { cursor: "not-allowed", click: () => notices.refuse("Point at a rail") };
}
