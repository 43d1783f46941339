import { fieldOf } from "../../core/document/defaults";
import type { Field } from "../../core/document/field";
import { isPoint } from "../../core/document/key";
import type { Vec3 } from "../../core/document/records.generated";
import { describeKeys } from "../../core/format/plurals";
import { componentMax } from "../../core/math/bounding-box";
import { clamp } from "../../core/math/clamp";
import { basisOf } from "../../core/math/rotation";
import { add, dot, length, scale } from "../../core/math/vec";
import type { Line } from "../../core/ride/line";
import { Gesture } from "../edits/gesture";
import type { Movable } from "../edits/movable";
import { roundForStorage } from "../edits/new-points";
import type { GizmoHandle } from "../picking/gizmo";
import type { Editor } from "../state/editor";
import { type Pixel, pixelsBetween } from "../view/camera";
import { EditingDrag, type Pointer } from "./tool";
import { type Transform, transformOps } from "./transform";

const minFactor = 0.01;

/** Scales a group about its middle, along one axis or every way. For one point it scales the tangents. */
export class ScaleDrag extends EditingDrag {
  private readonly before: Line;

  constructor(
    private readonly editor: Editor,
    private readonly movables: readonly Movable[],
    private readonly handle: GizmoHandle,
    private readonly pressedAt: Pointer,
  ) {
    super(new Gesture(editor, `Scale ${describeKeys(movables.map(({ key }) => key))}`));
    this.before = editor.line;
  }

  move(pointer: Pointer): void {
    const { movables, handle } = this;
    const pulled = this.reachOf(pointer) / this.reachOf(this.pressedAt);
    const factor = this.editor.snapping.factor(Math.max(Math.round(pulled * 100) / 100, minFactor), pointer);

    const isLonePoint = movables.length === 1 && movables.every(({ key }) => isPoint(key));
    const axis = handle.shape === "halo" || isLonePoint ? undefined : handle.frame.basis[handle.axis];
    this.readout = `× ${factor}`;
    this.gesture.update(transformOps(this.before, movables, scaling(handle.frame.origin, factor, axis)));
  }

  /** How far out a pixel is: from the middle for the halo, and along the arm for a knob. */
  private reachOf(pixel: Pixel): number {
    const middle = this.editor.camera.project(this.handle.frame.origin);
    const tip = this.handle.shape === "knob" ? this.handle.outline.at(-1) : undefined;
    if (!tip) {
      return pixelsBetween(middle, pixel);
    }
    return (pixel.x - middle.x) * (tip.x - middle.x) + (pixel.y - middle.y) * (tip.y - middle.y);
  }
}

/** With no axis, it scales every way. */
export function scaling(pivot: Vec3, factor: number, axis?: Vec3): Transform {
  const vector = (from: Vec3) => (axis ? add(from, scale(axis, dot(from, axis) * (factor - 1))) : scale(from, factor));
  return {
    pivot,
    vector,
    block: ({ size, yaw }) => {
      const [x, y, z] = basisOf([0, 0, yaw]);
      const scaled: Vec3 = [size[0] * length(vector(x)), size[1] * length(vector(y)), size[2] * length(vector(z))];
      return { size: componentMax(roundForStorage(scaled), [1, 1, 1]) };
    },
    crate: ({ size }) => (axis ? {} : { size: scaledWithin(fieldOf("crate", "size"), size, factor) }),
    backdrop: (backdrop) => (axis ? {} : { scale: scaledWithin(fieldOf("backdrop", "scale"), backdrop.scale, factor) }),
  };
}

function scaledWithin({ range }: Field, value: number, factor: number): number {
  const { min = 0, max = Number.MAX_VALUE } = range ?? {};
  return clamp(Number((value * factor).toPrecision(9)), min, max);
}
