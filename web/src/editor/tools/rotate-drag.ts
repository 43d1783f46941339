import { findRecord, isPoint, type PointKey } from "../../core/document/key";
import { set } from "../../core/document/op";
import type { Vec3 } from "../../core/document/records.generated";
import { describeKeys } from "../../core/format/plurals";
import { anglesOf, basisOf, radiansPerDegree, rotated, wrapDegrees } from "../../core/math/rotation";
import { roundOff, roundOffVector } from "../../core/math/rounding";
import { cross, dot, normalize, sub } from "../../core/math/vec";
import type { Line } from "../../core/ride/line";
import { Gesture } from "../edits/gesture";
import type { Movable } from "../edits/movable";
import { inPlane } from "../picking/drag-constraints";
import { type GizmoHandle, ringRadius, viewDirectionOf } from "../picking/gizmo";
import type { Editor } from "../state/editor";
import type { Camera } from "../view/camera";
import { EditingDrag, type Pointer } from "./tool";
import { type Transform, transformOps } from "./transform";

/** Says how many degrees the pointer has turned a ring. */
type DragAngle = (pointer: Pointer) => number;

/** The cosine to the line of sight under which a ring is too thin to go round, and is pushed along instead. */
const minRingFacing = 0.2;

/** Turns a group about its middle. For one point it turns the tangents or, about the rail itself, sets the roll. */
export class RotateDrag extends EditingDrag {
  private readonly before: Line;
  private readonly turn: DragAngle;
  private readonly rolled: PointKey | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly movables: readonly Movable[],
    private readonly ring: GizmoHandle,
    pressedAt: Pointer,
  ) {
    const keys = movables.map(({ key }) => key);
    const rolled = keys.length === 1 && ring.axis === 0 ? keys.find(isPoint) : undefined;
    super(new Gesture(editor, rolled ? "Roll point" : `Rotate ${describeKeys(keys)}`));
    this.rolled = rolled;
    this.before = editor.line;

    const facing = Math.abs(dot(viewDirectionOf(editor.camera, ring.frame), ring.frame.basis[ring.axis]));
    this.turn = (facing < minRingFacing ? angleAlongRing : angleAroundRing)(editor.camera, ring, pressedAt);
  }

  move(pointer: Pointer): void {
    const { snapping, units } = this.editor;
    const { origin, basis } = this.ring.frame;
    const turned = Math.round(this.turn(pointer) * 10) / 10;

    if (this.rolled) {
      // Roll counts clockwise, looking along the rail.
      const from = findRecord(this.before.layout, this.rolled)?.roll ?? 0;
      const roll = roundOff(snapping.angle(from - turned, pointer));
      this.readout = `Roll ${units.format(roll, "°")}`;
      this.gesture.update([set(this.rolled, { roll })]);
      return;
    }
    const degrees = snapping.angle(turned, pointer);
    this.readout = units.format(degrees, "°");
    this.gesture.update(transformOps(this.before, this.movables, rotation(origin, basis[this.ring.axis], degrees)));
  }
}

function rotation(pivot: Vec3, axis: Vec3, degrees: number): Transform {
  const vector = (from: Vec3) => rotated(from, axis, degrees);
  const upright = ({ yaw }: { yaw: number }) => (axis[2] === 1 ? { yaw: roundOff(wrapDegrees(yaw + degrees)) } : {});
  return {
    pivot,
    vector,
    block: upright,
    crate: upright,
    backdrop: (backdrop) => {
      const [x, y, z] = basisOf(backdrop.rotation);
      return { rotation: roundOffVector(anglesOf([vector(x), vector(y), vector(z)])) };
    },
  };
}

/** Follows the pointer round the ring, for any number of turns. */
function angleAroundRing(camera: Camera, { frame, axis }: GizmoHandle, pressedAt: Pointer): DragAngle {
  const normal = frame.basis[axis];
  const constraint = inPlane(camera, frame.origin, normal);
  const spokeTo = (pointer: Pointer) => sub(constraint(pointer) ?? frame.origin, frame.origin);

  let last = spokeTo(pressedAt);
  let radians = 0;
  return (pointer) => {
    const spoke = spokeTo(pointer);
    radians += Math.atan2(dot(cross(last, spoke), normal), dot(last, spoke));
    last = spoke;
    return radians / radiansPerDegree;
  };
}

/** The ring's near side moves with the pointer, like a thumbwheel's. */
function angleAlongRing(camera: Camera, { frame, axis }: GizmoHandle, pressedAt: Pointer): DragAngle {
  const way = normalize(cross(viewDirectionOf(camera, frame), frame.basis[axis]));
  return ({ x, y }) => {
    const pixels = (x - pressedAt.x) * dot(way, camera.right) - (y - pressedAt.y) * dot(way, camera.up);
    return pixels / ringRadius / radiansPerDegree;
  };
}
