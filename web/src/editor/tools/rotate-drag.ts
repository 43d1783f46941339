import { findRecord, isPoint, type PointKey } from "../../core/document/key";
import { set } from "../../core/document/op";
import type { Vec3 } from "../../core/document/records.generated";
import { describe } from "../../core/format/plurals";
import { anglesOf, basisOf, radiansPerDegree, rotated, shortestTurn } from "../../core/math/rotation";
import { tidy } from "../../core/math/rounding";
import { cross, dot, normalize, sub } from "../../core/math/vec";
import type { Line } from "../../core/ride/line";
import { Gesture } from "../edits/gesture";
import type { Movable } from "../edits/movable";
import { inPlane } from "../picking/drag-constraints";
import { type GizmoHandle, ringRadius, sightOf } from "../picking/gizmo";
import type { Editor } from "../state/editor";
import type { Camera } from "../view/camera";
import { EditingDrag, type Pointer } from "./tool";
import { type Reshaping, reshapingOps } from "./transform";

/** Says how many degrees the pointer has turned a ring. */
type Turner = (pointer: Pointer) => number;

/** The cosine to the line of sight under which a ring is too thin to go round, and is pushed along instead. */
const thinnestRing = 0.2;

/** Turns a group about its middle. For one point it turns the tangents or, about the rail itself, sets the roll. */
export class RotateDrag extends EditingDrag {
  private readonly before: Line;
  private readonly turn: Turner;
  private readonly rolled: PointKey | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly movables: readonly Movable[],
    private readonly ring: GizmoHandle,
    pressedAt: Pointer,
  ) {
    const keys = movables.map(({ key }) => key);
    const rolled = keys.length === 1 && ring.axis === 0 ? keys.find(isPoint) : undefined;
    super(new Gesture(editor, rolled ? "Roll point" : `Rotate ${describe(keys)}`));
    this.rolled = rolled;
    this.before = editor.line;

    const facing = Math.abs(dot(sightOf(editor.camera, ring.stand), ring.stand.basis[ring.axis]));
    this.turn = (facing < thinnestRing ? pushedAlong : goneRound)(editor.camera, ring, pressedAt);
  }

  move(pointer: Pointer): void {
    const { snapping, units } = this.editor;
    const { origin, basis } = this.ring.stand;
    const turned = Math.round(this.turn(pointer) * 10) / 10;

    if (this.rolled) {
      // Roll counts clockwise, looking along the rail.
      const from = findRecord(this.before.layout, this.rolled)?.roll ?? 0;
      const roll = tidy(snapping.angle(from - turned, pointer));
      this.note = `Roll ${units.format(roll, "°")}`;
      this.gesture.update([set(this.rolled, { roll })]);
      return;
    }
    const degrees = snapping.angle(turned, pointer);
    this.note = units.format(degrees, "°");
    this.gesture.update(reshapingOps(this.before, this.movables, rotation(origin, basis[this.ring.axis], degrees)));
  }
}

function rotation(pivot: Vec3, axis: Vec3, degrees: number): Reshaping {
  const vector = (from: Vec3) => rotated(from, axis, degrees);
  const upright = ({ yaw }: { yaw: number }) => (axis[2] === 1 ? { yaw: tidy(shortestTurn(yaw + degrees)) } : {});
  return {
    pivot,
    vector,
    block: upright,
    crate: upright,
    backdrop: (backdrop) => {
      const [x, y, z] = basisOf(backdrop.rotation);
      const [roll, pitch, yaw] = anglesOf([vector(x), vector(y), vector(z)]);
      return { rotation: [tidy(roll), tidy(pitch), tidy(yaw)] };
    },
  };
}

/** Follows the pointer round the ring, for any number of turns. */
function goneRound(camera: Camera, { stand, axis }: GizmoHandle, pressedAt: Pointer): Turner {
  const normal = stand.basis[axis];
  const guide = inPlane(camera, stand.origin, normal);
  const spokeTo = (pointer: Pointer) => sub(guide(pointer) ?? stand.origin, stand.origin);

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
function pushedAlong(camera: Camera, { stand, axis }: GizmoHandle, pressedAt: Pointer): Turner {
  const way = normalize(cross(sightOf(camera, stand), stand.basis[axis]));
  return ({ x, y }) => {
    const pixels = (x - pressedAt.x) * dot(way, camera.right) - (y - pressedAt.y) * dot(way, camera.up);
    return pixels / ringRadius / radiansPerDegree;
  };
}
