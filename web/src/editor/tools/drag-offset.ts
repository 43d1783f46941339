import type { Vec3 } from "../../core/document/records.generated";
import { add, sub, upAxis, zero } from "../../core/math/vec";
import { alongLine, type Guide, level } from "../picking/drag-constraints";
import type { Axis } from "../picking/gizmo";
import type { Camera } from "../view/camera";
import type { Snapping } from "./snapping";
import type { Pointer } from "./tool";

/** Less than this many centimetres along an axis is rounding, not movement. */
export const stillness = 1e-3;

/** Says how far the pointer has carried what it holds. */
export type Carrier = (pointer: Pointer) => Vec3;

/** Carries along one guide, and stays put while the pointer is off it. */
export function carriedAlong(guide: Guide, pressedAt: Pointer): Carrier {
  const start = guide(pressedAt);
  let offset = zero;
  return (pointer) => {
    const spot = guide(pointer);
    offset = start && spot ? sub(spot, start) : offset;
    return offset;
  };
}

/** Carries level, or up and down while Shift is held, going on from wherever the other left off. */
export function carriedFreely(camera: Camera, held: Vec3, pressedAt: Pointer): Carrier {
  // The press may be on a label, well off what is held.
  let slip = { x: 0, y: 0 };
  let last = pressedAt;
  let offset = zero;
  let leg: { vertical: boolean; from: Vec3; carry: Carrier } | undefined;

  const onHeld = ({ x, y }: Pointer): Pointer => ({ x: x + slip.x, y: y + slip.y });
  return (pointer) => {
    const vertical = pointer.shift ?? false;
    if (leg?.vertical !== vertical) {
      const origin = add(held, offset);
      const now = camera.project(origin);
      slip = { x: now.x - last.x, y: now.y - last.y };
      const guide = vertical ? alongLine(camera, origin, upAxis) : level(camera, origin);
      leg = { vertical, from: offset, carry: carriedAlong(guide, onHeld(last)) };
    }
    last = pointer;
    offset = add(leg.from, leg.carry(onHeld(pointer)));
    return offset;
  };
}

/** Carries a position onto the grid, along those axes on which it moves at all. */
export function snapped(carry: Carrier, held: Vec3, snapping: Snapping): Carrier {
  return (pointer) => {
    const offset = carry(pointer);
    const on = (axis: Axis) =>
      Math.abs(offset[axis]) < stillness ? 0 : snapping.length(held[axis] + offset[axis], pointer) - held[axis];
    return [on(0), on(1), on(2)];
  };
}
