import { type Op, set } from "../../core/document/op";
import type { Vec3 } from "../../core/document/records.generated";
import { upAxis } from "../../core/math/ray";
import { add, sub, zero } from "../../core/math/vec";
import { storable } from "../edits/points";
import type { Axis } from "../picking/gizmo";
import type { Gesture } from "../state/gesture";
import type { Snapping } from "../state/snapping";
import type { Camera } from "../view/camera";
import { alongLine, type Guide, level } from "../view/guide";
import type { Movable } from "./movable";
import { EditingDrag, type Pointer } from "./tool";

/** Less than this many centimetres along an axis is rounding, not movement. */
const stillness = 1e-3;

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

/** Moves records with the pointer. */
export class MoveDrag extends EditingDrag {
  constructor(
    gesture: Gesture,
    private readonly movables: readonly Movable[],
    private readonly carry: Carrier,
    /** Gives further ops, for records that have been moved to these positions. */
    private readonly also: (moved: readonly Movable[]) => Op[] = () => [],
  ) {
    super(gesture);
  }

  move(pointer: Pointer): void {
    const offset = this.carry(pointer);
    const moved = this.movables.map(({ key, position }) => ({ key, position: shifted(position, offset) }));
    this.gesture.update([...moved.map(({ key, position }) => set(key, { position })), ...this.also(moved)]);
  }
}

/** An axis that did not move keeps its exact value, however many digits that has. */
function shifted(position: Vec3, offset: Vec3): Vec3 {
  const moved = storable(add(position, offset));
  const on = (axis: Axis) => (Math.abs(offset[axis]) < stillness ? position[axis] : moved[axis]);
  return [on(0), on(1), on(2)];
}
