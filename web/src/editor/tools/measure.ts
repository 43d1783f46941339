import { signal } from "@preact/signals";
import type { Key } from "../../core/document/key";
import { set } from "../../core/document/op";
import type { Vec3 } from "../../core/document/records.generated";
import { basisOf } from "../../core/math/rotation";
import { add, distance, sub } from "../../core/math/vec";
import { findStation, type Line } from "../../core/ride/line";
import { roundForStorage } from "../edits/new-points";
import { inHorizontalPlane, inPlane, onSurface } from "../picking/drag-constraints";
import { type Hit, pickPointOrStation, pickSolid } from "../picking/pick";
import type { Editor } from "../state/editor";
import { scaling } from "./scale-drag";
import type { Drag, Pointer, PointerTarget, Tool } from "./tool";

/** One end of the tape. */
interface TapeEnd {
  readonly position: Vec3;
  readonly onRail?: { readonly track: string; readonly distance: number };
}

/** In centimetres. */
interface Measurement {
  readonly straight: number;
  readonly run: number;
  readonly rise: number;
  /** Where both ends are on one track. On a loop it is the shorter way. */
  readonly alongRail?: number;
}

/** Measures between two spots, by two clicks or a drag. The same tape gives a ground plan its scale. */
export class MeasureTool implements Tool {
  readonly from = signal<TapeEnd | undefined>(undefined);
  readonly to = signal<TapeEnd | undefined>(undefined);
  /** The image that is being scaled, if one is. */
  readonly plan = signal<Key<"backdrop"> | undefined>(undefined);

  constructor(private readonly editor: Editor) {}

  get hint(): string {
    if (this.plan.value) {
      return this.to.value ? "Type how far apart they really are" : "Click two spots whose distance you know";
    }
    const isHalfway = this.from.value && !this.to.value;
    return isHalfway ? "Click the other end · Esc to stop" : "Click two spots, or drag between them · Esc to stop";
  }

  /** Both ends. Until the second is placed, it is at the pointer. */
  get tape(): [TapeEnd, TapeEnd] | undefined {
    const from = this.from.value;
    const pointer = this.editor.tools.pointer.value;
    const to = this.to.value ?? (from && pointer && this.endAt(pointer));
    return from && to && [from, to];
  }

  get measurement(): Measurement | undefined {
    const { tape } = this;
    return tape && measure(...tape, this.editor.line);
  }

  leave(): void {
    this.setEnds(undefined, undefined);
    this.plan.value = undefined;
  }

  targetAt(pointer: Pointer): PointerTarget {
    const end = this.endAt(pointer);
    if (!end) {
      return { cursor: "not-allowed" };
    }
    const start = this.to.value ? undefined : this.from.value;
    const click = () => (start ? this.setEnds(start, end) : this.setEnds(end, undefined));
    return { cursor: "crosshair", click, drag: () => this.dragFrom(start ?? end) };
  }

  endAt(pointer: Pointer): TapeEnd | undefined {
    const { editor } = this;
    const plan = this.plan.value && editor.find(this.plan.value);
    if (plan) {
      const position = inPlane(editor.camera, plan.position, basisOf(plan.rotation)[2])(pointer);
      return position && { position };
    }

    const hit = pickPointOrStation(editor, pointer) ?? pickSolid(editor, pointer);
    if (hit) {
      return { position: hit.position, onRail: placeOnRail(hit, editor.line) };
    }
    // From the side, the ground is only a line, and the tape is held in the plane of the view.
    const anywhere = inHorizontalPlane(editor.camera, this.from.value?.position ?? editor.camera.viewpoint.target);
    const spot = onSurface(editor.camera, editor.level)(pointer);
    const position = spot ? editor.snapping.onPlan(spot, pointer) : editor.camera.isElevationView && anywhere(pointer);
    return position ? { position } : undefined;
  }

  /** Scales the plan about the tape's first end, so that the tape has a length. */
  calibrate(length: number): void {
    const { editor, tape } = this;
    const key = this.plan.value;
    const plan = key && editor.find(key);
    const measured = this.measurement?.straight;
    if (!key || !plan || !tape || !measured) {
      return;
    }
    const { pivot, vector, backdrop } = scaling(tape[0].position, length / measured);
    const position = roundForStorage(add(pivot, vector(sub(plan.position, pivot))));
    editor.edit("Scale plan", [set(key, { ...backdrop(plan), position })]);
    editor.notices.show(`Scaled ${plan.name}: those two spots are ${editor.units.format(length, "cm")} apart`);
  }

  private setEnds(from: TapeEnd | undefined, to: TapeEnd | undefined): void {
    this.from.value = from;
    this.to.value = to;
  }

  private dragFrom(start: TapeEnd): Drag {
    const before = [this.from.value, this.to.value] as const;
    this.setEnds(start, undefined);
    return {
      move: () => undefined, // The loose end follows the pointer by itself.
      finish: () => this.setEnds(start, this.tape?.[1]),
      cancel: () => this.setEnds(...before),
    };
  }
}

function placeOnRail(hit: Hit, line: Line): TapeEnd["onRail"] {
  if (hit.part === "rail") {
    return { track: hit.track.id, distance: hit.distance };
  }
  if (hit.part === "station") {
    const found = findStation(line, hit.key.id);
    return found && { track: found.track.id, distance: found.station.distance };
  }
  const track = hit.part === "point" ? line.track(hit.key.track) : undefined;
  return track && { track: track.id, distance: track.curve.knotDistance(track.pointIndex(hit.key?.id ?? "") ?? 0) };
}

function measure(from: TapeEnd, to: TapeEnd, line: Line): Measurement {
  const [x, y, rise] = sub(to.position, from.position);
  const direct = { straight: distance(from.position, to.position), run: Math.hypot(x, y), rise };
  const curve = from.onRail?.track === to.onRail?.track ? line.track(from.onRail?.track ?? "")?.curve : undefined;
  if (!curve || !from.onRail || !to.onRail) {
    return direct;
  }
  return { ...direct, alongRail: Math.abs(curve.gapAlong(from.onRail.distance, to.onRail.distance)) };
}
