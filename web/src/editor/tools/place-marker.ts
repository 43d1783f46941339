import { newMarker } from "../edits/new-records";
import type { Editor } from "../state/editor";
import { offTheRail, type RailSite, railSiteAt } from "./rail-target";
import type { Grab, Pointer, Tool } from "./tool";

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
