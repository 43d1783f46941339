import { sameKey } from "../../core/document/key";
import type { BakedTrack } from "../../core/ride/track";
import { newMarker, newZone, usualZoneAt } from "../edits/records";
import { pickLabel } from "../picking/pick";
import { pickRail } from "../picking/pick-rail";
import type { Editor } from "../state/editor";
import { Gesture } from "../state/gesture";
import { settled } from "./along-rail";
import type { Drag, Grab, Pointer, Tool } from "./tool";
import { ZoneEndDrag } from "./zone-end-drag";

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

function offTheRail({ notices }: Editor): Grab {
  return { cursor: "not-allowed", click: () => notices.refuse("Point at a rail") };
}

/** Lays speed zones along the rail. */
export class PlaceZoneTool implements Tool {
  readonly hint = "Drag along the rail to lay a speed zone, or click for a short one · Ctrl snaps · Esc to stop";

  constructor(private readonly editor: Editor) {}

  grab(pointer: Pointer): Grab {
    const { editor } = this;
    // The zone that was just laid can be adjusted without changing tools. Over any other, a new one can start.
    const usual = editor.tools.select.grab(pointer);
    const key = usual.hit?.key;
    if (key?.kind === "zone" && (editor.selection.has(key) || sameKey(pickLabel(editor, pointer)?.key, key))) {
      return usual;
    }

    const site = railSiteAt(editor, pointer);
    if (!site) {
      return offTheRail(editor);
    }
    return { cursor: "crosshair", click: () => this.place(site), drag: () => this.lay(site, pointer) };
  }

  private place({ track, distance }: RailSite): void {
    const { key, op } = newZone(this.editor.layout, track, usualZoneAt(track.curve, distance));
    this.editor.edit("Add zone", [op]);
    this.editor.selection.set([key]);
  }

  private lay({ track, distance }: RailSite, pressedAt: Pointer): Drag {
    const { editor } = this;
    const gesture = new Gesture(editor, "Add zone");
    const { key, op } = newZone(editor.layout, track, { from: distance, length: 0 });
    gesture.update([op]);
    editor.selection.set([key]);
    return new ZoneEndDrag(editor, gesture, { key, track, distance, otherEnd: distance }, pressedAt);
  }
}

/** Plants markers on the rail. */
export class PlaceMarkerTool implements Tool {
  readonly hint = "Click the rail to place a marker · Drag its flag to move it · Ctrl snaps · Esc to stop";

  constructor(private readonly editor: Editor) {}

  grab(pointer: Pointer): Grab {
    const { editor } = this;
    const usual = editor.tools.select.grab(pointer);
    if (usual.hit?.key?.kind === "marker") {
      return usual;
    }
    const site = railSiteAt(editor, pointer);
    return site ? { cursor: "crosshair", click: () => this.place(site) } : offTheRail(editor);
  }

  private place({ track, distance }: RailSite): void {
    const { key, op } = newMarker(this.editor.layout, track, distance);
    this.editor.edit("Add marker", [op]);
    this.editor.selection.set([key]);
    this.editor.unnamed.value = key.id;
  }
}
