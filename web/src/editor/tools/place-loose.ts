import type { Vec3 } from "../../core/document/records.generated";
import { leastBy } from "../../core/math/list";
import { add } from "../../core/math/vec";
import { newCrate, newNote } from "../edits/records";
import { ledgeAlong, restingHeight } from "../level/footing";
import { pickSolid } from "../picking/pick";
import type { Editor } from "../state/editor";
import { askForName } from "../state/naming";
import { onSurface } from "../view/guide";
import type { Grab, Pointer, Tool } from "./tool";

/** How far, in centimetres, the surface may rise between the pointer and the grid crossing that it snaps to. */
const highestStep = 50;

function nearestOf({ camera }: Editor, spots: readonly (Vec3 | undefined)[]): Vec3 | undefined {
  const found = spots.filter((spot) => spot !== undefined);
  return leastBy(found, (spot) => camera.depthOf(spot));
}

/** The floor, platform, crate or ground that the pointer is on. */
function footingAt(editor: Editor, pointer: Pointer): Vec3 | undefined {
  const { camera, level, line } = editor;
  return nearestOf(editor, [onSurface(camera, level)(pointer), ledgeAlong(line, camera.ray(pointer))]);
}

/** Sets crates down on whatever is under the pointer. */
export class PlaceCrateTool implements Tool {
  readonly hint = "Click a platform, a block, a crate or the ground to set a crate on it · Ctrl snaps · Esc to stop";

  constructor(private readonly editor: Editor) {}

  grab(pointer: Pointer): Grab {
    const spot = this.spotAt(pointer);
    return spot ? { cursor: "crosshair", click: () => this.place(spot) } : { cursor: "not-allowed" };
  }

  spotAt(pointer: Pointer): Vec3 | undefined {
    const { line, level, snapping } = this.editor;
    const spot = footingAt(this.editor, pointer);
    if (!spot || !snapping.applies(pointer)) {
      return spot;
    }
    // The crossing may be off the edge of what was pointed at.
    const crossing = snapping.onPlan(spot, pointer);
    return [crossing[0], crossing[1], restingHeight(line, level, add(crossing, [0, 0, highestStep]))];
  }

  private place(position: Vec3): void {
    const { key, op } = newCrate(this.editor.layout, position);
    this.editor.edit("Add crate", [op]);
    this.editor.selection.set([key]);
  }
}

/** Pins notes to whatever is under the pointer, walls and rails too. */
export class PlaceNoteTool implements Tool {
  readonly hint = "Click a spot, and type what there is to say about it · Drag a pin to move it · Esc to stop";

  constructor(private readonly editor: Editor) {}

  grab(pointer: Pointer): Grab {
    const usual = this.editor.tools.select.grab(pointer);
    if (usual.hit?.part === "note") {
      return usual;
    }
    const spot = this.spotAt(pointer);
    return spot ? { cursor: "crosshair", click: () => this.place(spot) } : { cursor: "not-allowed" };
  }

  spotAt(pointer: Pointer): Vec3 | undefined {
    const { editor } = this;
    const solid = pickSolid(editor, pointer);
    // A train will move on, and would leave the note in the air.
    const onSolid = solid?.key?.kind === "train" ? undefined : solid?.position;
    return nearestOf(editor, [onSolid, footingAt(editor, pointer)]);
  }

  private place(position: Vec3): void {
    const { key, op } = newNote(this.editor.layout, position);
    this.editor.edit("Add note", [op]);
    askForName(this.editor, key);
  }
}
