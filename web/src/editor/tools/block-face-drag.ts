import { set } from "../../core/document/op";
import { add, dot, type MutableVec3, scale } from "../../core/math/vec";
import { Gesture } from "../edits/gesture";
import { roundForStorage } from "../edits/new-points";
import type { FaceHandle } from "../picking/block-face-handles";
import { alongLine } from "../picking/drag-constraints";
import type { Editor } from "../state/editor";
import { constrainedOffset, type DragOffset } from "./drag-offset";
import { EditingDrag, type Pointer } from "./tool";

/** In centimetres. */
const minBlockSize = 10;

/** Pushes or pulls one face of a block. The opposite face stays where it is. */
export class FaceDrag extends EditingDrag {
  private readonly offsetAt: DragOffset;

  constructor(
    private readonly editor: Editor,
    private readonly handle: FaceHandle,
    pressedAt: Pointer,
  ) {
    super(new Gesture(editor, "Size block"));
    this.offsetAt = constrainedOffset(alongLine(editor.camera, handle.position, handle.outward), pressedAt);
  }

  move(pointer: Pointer): void {
    const { snapping, units } = this.editor;
    const { key, block, axis, outward } = this.handle;
    const pulled = Math.round(block.size[axis] + dot(this.offsetAt(pointer), outward));
    const extent = Math.max(snapping.length(pulled, pointer), minBlockSize);

    // A block stands on its position, so raising the top does not move that.
    const shift = axis === 2 ? 0 : (extent - block.size[axis]) / 2;
    const size = roundForStorage(block.size.with(axis, extent) as MutableVec3);
    const position = roundForStorage(add(block.position, scale(outward, shift)));
    this.readout = units.format(extent, "cm");
    this.gesture.update([set(key, { size, position })]);
  }
}
