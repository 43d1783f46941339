import { type Op, set } from "../../core/document/op";
import type { Vec3 } from "../../core/document/records.generated";
import { add } from "../../core/math/vec";
import type { Gesture } from "../edits/gesture";
import type { Movable } from "../edits/movable";
import { roundForStorage } from "../edits/new-points";
import type { Axis } from "../picking/gizmo";
import { type DragOffset, minMovement } from "./drag-offset";
import { EditingDrag, type Pointer } from "./tool";

/** Moves records with the pointer. */
export class MoveDrag extends EditingDrag {
  constructor(
    gesture: Gesture,
    private readonly movables: readonly Movable[],
    private readonly offsetAt: DragOffset,
    /** Gives further ops, for records that have been moved to these positions. */
    private readonly extraOps: (moved: readonly Movable[]) => Op[] = () => [],
  ) {
    super(gesture);
  }

  move(pointer: Pointer): void {
    const offset = this.offsetAt(pointer);
    const moved = this.movables.map(({ key, position }) => ({ key, position: shifted(position, offset) }));
    this.gesture.update([...moved.map(({ key, position }) => set(key, { position })), ...this.extraOps(moved)]);
  }
}

/** An axis that did not move keeps its exact value, however many digits that has. */
function shifted(position: Vec3, offset: Vec3): Vec3 {
  const moved = roundForStorage(add(position, offset));
  const on = (axis: Axis) => (Math.abs(offset[axis]) < minMovement ? position[axis] : moved[axis]);
  return [on(0), on(1), on(2)];
}
