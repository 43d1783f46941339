import type { PointKey } from "../../core/document/key";
import { set } from "../../core/document/op";
import type { Vec3 } from "../../core/document/records.generated";
import { basisOf, radiansPerDegree } from "../../core/math/rotation";
import { add, length, scale } from "../../core/math/vec";
import { hasSegment, knotAt, noTangents, type Tangents } from "../../core/spline/shape";
import { type Side, type Tie, tangentsOf, tied, tieOf, withTangents } from "../edits/tangents";
import type { Editor } from "../state/editor";
import { Gesture } from "../state/gesture";
import { pixelsBetween } from "../view/camera";
import { type Carrier, carriedFreely } from "./move-drag";
import { EditingDrag, type Pointer } from "./tool";

/** A Bézier handle: a third of a tangent, ahead of its point or behind it. */
export interface TangentHandle {
  readonly part: "tangent";
  readonly key: PointKey;
  readonly side: Side;
  readonly point: Vec3;
  readonly position: Vec3;
}

const shares = { arrive: -1 / 3, leave: 1 / 3 };
const mostPointsWithHandles = 8;
/** A handle that is seen closer to its point than this, in pixels, would only be in the way. */
const shortestHandle = 14;

/** The handles of the selected points, on each side where a tangent has a say in the rail. */
export function tangentHandles({ selection, line, camera }: Editor): TangentHandle[] {
  const keys = selection.points;
  return (keys.length <= mostPointsWithHandles ? keys : []).flatMap((key) => {
    const track = line.track(key.track);
    const index = track?.pointIndex(key.id);
    const tangents = tangentsOf(line, key);
    if (!track || index === undefined || !tangents) {
      return [];
    }

    const { record } = track;
    const isCurved = (segment: number) => hasSegment(record, segment) && knotAt(record, segment).type !== "linear";
    const point = knotAt(record, index).position;
    return (["arrive", "leave"] as const)
      .filter((side) => isCurved(side === "arrive" ? index - 1 : index))
      .map((side): TangentHandle => {
        return { part: "tangent", key, side, point, position: add(point, scale(tangents[side], shares[side])) };
      })
      .filter(({ position }) => pixelsBetween(camera.project(position), camera.project(point)) >= shortestHandle);
  });
}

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
