import type { Vec3 } from "../../core/document/records.generated";
import { newNote } from "../edits/new-records";
import { nearestToCamera, pickSolid, pickSurface } from "../picking/pick";
import type { Editor } from "../state/editor";
import type { Pointer, PointerTarget, Tool } from "./tool";

/** Pins notes to whatever is under the pointer, walls and rails too. */
export class PlaceNoteTool implements Tool {
  readonly hint = "Click a spot, and type what there is to say about it · Drag a pin to move it · Esc to stop";

  constructor(private readonly editor: Editor) {}

  targetAt(pointer: Pointer): PointerTarget {
    const selectTarget = this.editor.tools.select.targetAt(pointer);
    if (selectTarget.hit?.part === "note") {
      return selectTarget;
    }
    const spot = this.spotAt(pointer);
    return spot ? { cursor: "crosshair", click: () => addNote(this.editor, spot) } : { cursor: "not-allowed" };
  }

  spotAt(pointer: Pointer): Vec3 | undefined {
    const { editor } = this;
    const solid = pickSolid(editor, pointer);
    // A train will move on, and would leave the note in the air.
    const onSolid = solid?.key?.kind === "train" ? undefined : solid?.position;
    return nearestToCamera(editor, [onSolid, pickSurface(editor, pointer)]);
  }
}

export function addNote(editor: Editor, position: Vec3): void {
  const note = newNote(editor.layout, position);
  editor.add(note);
  editor.focusNameField(note.key);
}
