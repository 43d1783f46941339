import { newMarker } from "../edits/new-records";
import type { Editor } from "../state/editor";
import { offTheRail, type RailTarget, railTargetAt } from "./rail-slider";
import type { Pointer, PointerTarget, Tool } from "./tool";

/** Plants markers on the rail. */
export class PlaceMarkerTool implements Tool {
  readonly hint = "Click the rail to place a marker · Drag its flag to move it · Ctrl snaps · Esc to stop";

  constructor(private readonly editor: Editor) {}

  targetAt(pointer: Pointer): PointerTarget {
    const { editor } = this;
    const selectTarget = editor.tools.select.targetAt(pointer);
    if (selectTarget.hit?.key?.kind === "marker") {
      return selectTarget;
    }
    const site = railTargetAt(editor, pointer);
    return site ? { cursor: "crosshair", click: () => this.place(site) } : offTheRail(editor);
  }

  private place({ track, distance }: RailTarget): void {
    const marker = newMarker(this.editor.layout, track, distance);
    this.editor.add(marker);
    this.editor.recordToName.value = marker.key.id;
  }
}
