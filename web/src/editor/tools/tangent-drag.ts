import { set } from "../../core/document/op";
import { basisOf, radiansPerDegree } from "../../core/math/rotation";
import { add, length, scale } from "../../core/math/vec";
import { noTangents, type Tangents } from "../../core/spline/shape";
import { Gesture } from "../edits/gesture";
import { type Tie, tangentsOf, tied, tieOf, withTangents } from "../edits/tangents";
import { shares, type TangentHandle } from "../picking/tangent-handles";
import type { Editor } from "../state/editor";
import { type Carrier, carriedFreely } from "./drag-offset";
import { EditingDrag, type Pointer } from "./tool";

/** Moves a handle, and the other one as the point ties them. With Alt, it breaks the tie. */
export class TangentDrag extends EditingDrag {
  private readonly before: Tangents;
  private readonly tie: Tie;
  private readonly carry: Carrier;

  constructor(
    private readonly editor: Editor,
    private readonly handle: TangentHandle,
    pressedAt: Pointer,
  ) {
    super(new Gesture(editor, "Move tangent"));
    this.before = tangentsOf(editor.line, handle.key) ?? noTangents;
    this.tie = pressedAt.alt ? "broken" : tieOf(editor.find(handle.key)?.handles, this.before);
    this.carry = carriedFreely(editor.camera, handle.position, pressedAt);
  }

  move(pointer: Pointer): void {
    const { snapping, units } = this.editor;
    const { key, side } = this.handle;
    const pulled = add(this.before[side], scale(this.carry(pointer), 1 / shares[side]));

    // Only the angle that the drag changes is snapped: the pitch with Shift, or else the heading.
    let heading = Math.atan2(pulled[1], pulled[0]) / radiansPerDegree;
    let pitch = Math.atan2(pulled[2], Math.hypot(pulled[0], pulled[1])) / radiansPerDegree;
    if (pointer.shift) {
      pitch = snapping.angle(pitch, pointer);
    } else {
      heading = snapping.angle(heading, pointer);
    }
    const tangent = scale(basisOf([0, pitch, heading])[0], length(pulled));

    this.note = `Heading ${units.format(heading, "°")} · pitch ${units.format(pitch, "°")} · ${this.tie}`;
    const tangents = tied(this.before, side, tangent, this.tie);
    this.gesture.update([set(key, { ...withTangents(tangents), handles: this.tie })]);
  }
}
