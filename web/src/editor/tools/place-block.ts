import type { Key } from "../../core/document/key";
import { set } from "../../core/document/op";
import type { Vec3 } from "../../core/document/records.generated";
import { lerp, upAxis } from "../../core/math/vec";
import { Gesture } from "../edits/gesture";
import { storable } from "../edits/new-points";
import { newBlock } from "../edits/new-records";
import { type Guide, inPlane, onSurface } from "../picking/drag-constraints";
import type { Editor } from "../state/editor";
import { EditingDrag, type Grab, type Pointer, type Tool } from "./tool";

/** In centimetres. */
const narrowestFootprint = 10;
const usualHeight = 1000;

/** Puts blocks on the ground, or on each other. */
export class PlaceBlockTool implements Tool {
  readonly hint = "Drag out a block, or click for a cube · Drag its square handles to size it · Esc to stop";

  constructor(private readonly editor: Editor) {}

  grab(pointer: Pointer): Grab {
    const usual = this.editor.tools.select.grab(pointer);
    if (usual.hit?.part === "face") {
      return usual;
    }
    const spot = this.spotAt(pointer);
    if (!spot) {
      return { cursor: "not-allowed" };
    }
    return { cursor: "crosshair", click: () => this.place(spot), drag: () => new FootprintDrag(this.editor, spot) };
  }

  spotAt(pointer: Pointer): Vec3 | undefined {
    const { camera, level, snapping } = this.editor;
    const spot = onSurface(camera, level)(pointer);
    return spot && snapping.onPlan(spot, pointer);
  }

  private place(position: Vec3): void {
    const { key, op } = newBlock(this.editor.layout, position);
    this.editor.edit("Add block", [op]);
    this.editor.selection.set([key]);
  }
}

/** Makes a block from one corner of its base to the other. It is as tall as the one before it. */
class FootprintDrag extends EditingDrag {
  private readonly key: Key<"block">;
  private readonly guide: Guide;
  private readonly height: number;

  constructor(
    private readonly editor: Editor,
    private readonly corner: Vec3,
  ) {
    super(new Gesture(editor, "Add block"));
    const previous = editor.selection.ofKind("block").at(-1);
    this.height = (previous && editor.find(previous)?.size[2]) ?? usualHeight;
    this.guide = inPlane(editor.camera, corner, upAxis);

    const { key, op } = newBlock(editor.layout, corner);
    this.key = key;
    this.gesture.update([op]);
    editor.selection.set([key]);
  }

  move(pointer: Pointer): void {
    const { snapping, units } = this.editor;
    const opposite = snapping.onPlan(this.guide(pointer) ?? this.corner, pointer);
    const side = (axis: 0 | 1) => Math.max(Math.abs(opposite[axis] - this.corner[axis]), narrowestFootprint);

    const size = storable([side(0), side(1), this.height]);
    this.note = `${units.digits(size[0], "cm", 1)} × ${units.format(size[1], "cm", 1)}`;
    this.gesture.update([set(this.key, { position: storable(lerp(this.corner, opposite, 0.5)), size })]);
  }
}
