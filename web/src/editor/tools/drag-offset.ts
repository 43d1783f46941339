import type { Vec3 } from "../../core/document/records.generated";
import { add, sub, upAxis, zero } from "../../core/math/vec";
import { alongLine, type DragConstraint, inHorizontalPlane } from "../picking/drag-constraints";
import type { Axis } from "../picking/gizmo";
import type { Camera } from "../view/camera";
import type { Snapping } from "./snapping";
import type { Pointer } from "./tool";

/** Less than this many centimetres along an axis is rounding, not movement. */
export const minMovement = 1e-3;

/** Gives the offset in the world by which a drag has moved. */
export type DragOffset = (pointer: Pointer) => Vec3;

/** The offset along one constraint. It keeps its last value while the pointer is off the constraint. */
export function constrainedOffset(constraint: DragConstraint, pressedAt: Pointer): DragOffset {
  const start = constraint(pressedAt);
  let offset = zero;
  return (pointer) => {
    const spot = constraint(pointer);
    offset = start && spot ? sub(spot, start) : offset;
    return offset;
  };
}

/**
 * The offset in the horizontal plane, or up and down while Shift is held. Each continues from where the other
 * ended.
 */
export function freeOffset(camera: Camera, held: Vec3, pressedAt: Pointer): DragOffset {
  // The press may be on a label, well off what is held.
  let pointerOffset = { x: 0, y: 0 };
  let last = pressedAt;
  let offset = zero;
  let phase: { vertical: boolean; from: Vec3; offsetAt: DragOffset } | undefined;

  const onHeld = ({ x, y }: Pointer): Pointer => ({ x: x + pointerOffset.x, y: y + pointerOffset.y });
  return (pointer) => {
    const vertical = pointer.shift ?? false;
    if (phase?.vertical !== vertical) {
      const origin = add(held, offset);
      const now = camera.project(origin);
      pointerOffset = { x: now.x - last.x, y: now.y - last.y };
      const constraint = vertical ? alongLine(camera, origin, upAxis) : inHorizontalPlane(camera, origin);
      phase = { vertical, from: offset, offsetAt: constrainedOffset(constraint, onHeld(last)) };
    }
    last = pointer;
    offset = add(phase.from, phase.offsetAt(onHeld(pointer)));
    return offset;
  };
}

/** Adjusts an offset so that a position lands on the grid, along the axes on which it moves. */
export function snappedOffset(offsetAt: DragOffset, held: Vec3, snapping: Snapping): DragOffset {
  return (pointer) => {
    const offset = offsetAt(pointer);
    const on = (axis: Axis) =>
      Math.abs(offset[axis]) < minMovement ? 0 : snapping.length(held[axis] + offset[axis], pointer) - held[axis];
    return [on(0), on(1), on(2)];
  };
}
