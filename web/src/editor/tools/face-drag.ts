import type { Key } from "../../core/document/key";
import { set } from "../../core/document/op";
import type { Block, Vec3 } from "../../core/document/records.generated";
import { basisOf } from "../../core/math/rotation";
import { add, dot, scale } from "../../core/math/vec";
import { storable } from "../edits/points";
import type { Axis } from "../picking/gizmo";
import type { Editor } from "../state/editor";
import { Gesture } from "../state/gesture";
import { alongLine } from "../view/guide";
import { type Carrier, carriedAlong } from "./move-drag";
import { EditingDrag, type Pointer } from "./tool";

/** The middle of one of a block's sides, or of its top. */
export interface FaceHandle {
  readonly part: "face";
  readonly key: Key<"block">;
  readonly block: Block;
  readonly axis: Axis;
  readonly outward: Vec3;
  readonly position: Vec3;
}

/** In centimetres. */
const thinnestBlock = 10;

const faces = [
  [0, 1],
  [0, -1],
  [1, 1],
  [1, -1],
  [2, 1],
] as const;

/** The handles of the block that is selected, if it is the only thing. */
export function faceHandles(editor: Editor): FaceHandle[] {
  const [key] = editor.selection.keys.value.length === 1 ? editor.selection.ofKind("block") : [];
  const block = key && editor.find(key);
  if (!key || !block) {
    return [];
  }
  const basis = basisOf([0, 0, block.yaw]);
  const middle = add(block.position, [0, 0, block.size[2] / 2]);
  return faces.map(([axis, sign]) => {
    const outward = scale(basis[axis], sign);
    return { part: "face", key, block, axis, outward, position: add(middle, scale(outward, block.size[axis] / 2)) };
  });
}

/** Pushes or pulls one face of a block. The opposite face stays where it is. */
export class FaceDrag extends EditingDrag {
  private readonly carry: Carrier;

  constructor(
    private readonly editor: Editor,
    private readonly handle: FaceHandle,
    pressedAt: Pointer,
  ) {
    super(new Gesture(editor, "Size block"));
    this.carry = carriedAlong(alongLine(editor.camera, handle.position, handle.outward), pressedAt);
  }

  move(pointer: Pointer): void {
    const { snapping, units } = this.editor;
    const { key, block, axis, outward } = this.handle;
    const pulled = Math.round(block.size[axis] + dot(this.carry(pointer), outward));
    const extent = Math.max(snapping.length(pulled, pointer), thinnestBlock);

    // A block stands on its position, so raising the top does not move that.
    const shift = axis === 2 ? 0 : (extent - block.size[axis]) / 2;
    const [x, y, z] = block.size.with(axis, extent) as [number, number, number];
    const position = storable(add(block.position, scale(outward, shift)));
    this.note = units.format(extent, "cm");
    this.gesture.update([set(key, { size: storable([x, y, z]), position })]);
  }
}
