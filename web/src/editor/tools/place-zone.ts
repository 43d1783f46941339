import { sameKey } from "../../core/document/key";
import { Gesture } from "../edits/gesture";
import { defaultZoneAt, newZone } from "../edits/new-records";
import { pickLabel } from "../picking/pick";
import type { Editor } from "../state/editor";
import { offTheRail, type RailTarget, railTargetAt } from "./rail-slider";
import type { Drag, Pointer, PointerTarget, Tool } from "./tool";
import { ZoneEndDrag } from "./zone-end-drag";

/** Lays speed zones along the rail. */
export class PlaceZoneTool implements Tool {
  readonly hint = "Drag along the rail to lay a speed zone, or click for a short one · Ctrl snaps · Esc to stop";

  constructor(private readonly editor: Editor) {}

  targetAt(pointer: Pointer): PointerTarget {
    const { editor } = this;
    // The zone that was just laid can be adjusted without changing tools. Over any other, a new one can start.
    const selectTarget = editor.tools.select.targetAt(pointer);
    const key = selectTarget.hit?.key;
    if (key?.kind === "zone" && (editor.selection.has(key) || sameKey(pickLabel(editor, pointer)?.key, key))) {
      return selectTarget;
    }

    const site = railTargetAt(editor, pointer);
    if (!site) {
      return offTheRail(editor);
    }
    return { cursor: "crosshair", click: () => this.place(site), drag: () => this.lay(site, pointer) };
  }

  private place({ track, distance }: RailTarget): void {
    this.editor.add(newZone(this.editor.layout, track, defaultZoneAt(track.curve, distance)));
  }

  private lay({ track, distance }: RailTarget, pressedAt: Pointer): Drag {
    const { editor } = this;
    const gesture = new Gesture(editor, "Add zone");
    const { key, op } = newZone(editor.layout, track, { from: distance, length: 0 });
    gesture.update([op]);
    editor.selection.set([key]);
    return new ZoneEndDrag(editor, gesture, { key, track, distance, otherEnd: distance }, pressedAt);
  }
}
