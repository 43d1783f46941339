import type { Key } from "../../core/document/key";
import type { Block, Vec3 } from "../../core/document/records.generated";
import { basisOf } from "../../core/math/rotation";
import { add, scale } from "../../core/math/vec";
import type { Editor } from "../state/editor";
import type { Axis } from "./gizmo";

/** The middle of one of a block's sides, or of its top. */
export interface FaceHandle {
  readonly part: "face";
  readonly key: Key<"block">;
  readonly block: Block;
  readonly axis: Axis;
  readonly outward: Vec3;
  readonly position: Vec3;
}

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
