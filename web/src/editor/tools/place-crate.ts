import type { Vec3 } from "../../core/document/records.generated";
import { add } from "../../core/math/vec";
import { newCrate } from "../edits/new-records";
import { restingHeight } from "../level/resting-height";
import { pickSurface } from "../picking/pick";
import type { Editor } from "../state/editor";
import type { Pointer, PointerTarget, Tool } from "./tool";

/** How far, in centimetres, the surface may rise between the pointer and the grid crossing that it snaps to. */
const maxStepHeight = 50;

/** Sets crates down on whatever is under the pointer. */
export class PlaceCrateTool implements Tool {
  readonly hint = "Click a platform, a block, a crate or the ground to set a crate on it · Ctrl snaps · Esc to stop";

  constructor(private readonly editor: Editor) {}

  targetAt(pointer: Pointer): PointerTarget {
    const spot = this.spotAt(pointer);
    const click = spot && (() => this.editor.add(newCrate(this.editor.layout, spot)));
    return click ? { cursor: "crosshair", click } : { cursor: "not-allowed" };
  }

  spotAt(pointer: Pointer): Vec3 | undefined {
    const { line, level, snapping } = this.editor;
    const spot = pickSurface(this.editor, pointer);
    if (!spot || !snapping.applies(pointer)) {
      return spot;
    }
    // The crossing may be off the edge of what was pointed at.
    const crossing = snapping.onPlan(spot, pointer);
    return [crossing[0], crossing[1], restingHeight(line, level, add(crossing, [0, 0, maxStepHeight]))];
  }
}
