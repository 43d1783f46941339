import type { Key } from "../../core/document/key";
import { set } from "../../core/document/op";
import type { Vec3 } from "../../core/document/records.generated";
import { lerp, upAxis } from "../../core/math/vec";
import { Gesture } from "../edits/gesture";
import { roundForStorage } from "../edits/new-points";
import { newBlock } from "../edits/new-records";
import { type DragConstraint, inPlane, onSurface } from "../picking/drag-constraints";
import type { Editor } from "../state/editor";
import { EditingDrag, type Pointer, type PointerTarget, type Tool } from "./tool";

/** In centimetres. */
const minFootprint = 10;
const defaultHeight = 1000;

/** Puts blocks on the ground, or on each other. */
export class PlaceBlockTool implements Tool {
  readonly hint = "Drag out a block, or click for a cube · Drag its square handles to size it · Esc to stop";

  constructor(private readonly editor: Editor) {}

  targetAt(pointer: Pointer): PointerTarget {
    const { editor } = this;
    const selectTarget = editor.tools.select.targetAt(pointer);
    if (selectTarget.hit?.part === "face") {
      return selectTarget;
    }
    const spot = this.spotAt(pointer);
    if (!spot) {
      return { cursor: "not-allowed" };
    }
    const click = () => editor.add(newBlock(editor.layout, spot));
    return { cursor: "crosshair", click, drag: () => new FootprintDrag(editor, spot) };
  }

  spotAt(pointer: Pointer): Vec3 | undefined {
    const { camera, level, snapping } = this.editor;
    const spot = onSurface(camera, level)(pointer);
    return spot && snapping.onPlan(spot, pointer);
  }
}

/** Makes a block from one corner of its base to the other. It is as tall as the one before it. */
class FootprintDrag extends EditingDrag {
  private readonly key: Key<"block">;
  private readonly constraint: DragConstraint;
  private readonly height: number;

  constructor(
    private readonly editor: Editor,
    private readonly corner: Vec3,
  ) {
    super(new Gesture(editor, "Add block"));
    const previous = editor.selection.ofKind("block").at(-1);
    this.height = (previous && editor.find(previous)?.size[2]) ?? defaultHeight;
    this.constraint = inPlane(editor.camera, corner, upAxis);

    const { key, op } = newBlock(editor.layout, corner);
    this.key = key;
    this.gesture.update([op]);
    editor.selection.set([key]);
  }

  move(pointer: Pointer): void {
    const { snapping, units } = this.editor;
    const opposite = snapping.onPlan(this.constraint(pointer) ?? this.corner, pointer);
    const side = (axis: 0 | 1) => Math.max(Math.abs(opposite[axis] - this.corner[axis]), minFootprint);

    const size = roundForStorage([side(0), side(1), this.height]);
    this.readout = `${units.digits(size[0], "cm", 1)} × ${units.format(size[1], "cm", 1)}`;
    this.gesture.update([set(this.key, { position: roundForStorage(lerp(this.corner, opposite, 0.5)), size })]);
  }
}
