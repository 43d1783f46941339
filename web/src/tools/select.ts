import { computed, type ReadonlySignal } from "@preact/signals";
import { isKind, type Key } from "../document/key";
import type { Vec3 } from "../document/records.generated";
import type { Editor } from "../editing/editor";
import { Gesture } from "../editing/gesture";
import { pointOnRail } from "../editing/points";
import { describe } from "../editing/records";
import { ExtendDrag } from "./extend-drag";
import { type GizmoHandle, moveGizmo, pickGizmo } from "./gizmo";
import { MarqueeDrag } from "./marquee-drag";
import { middleOf, movablesOf } from "./movable";
import { type Carrier, carriedAlong, carriedFreely, MoveDrag } from "./move-drag";
import { type Hit, pickHandle, pickLabel, pickSolid } from "./pick";
import type { RailHit } from "./pick-rail";
import { SlideDrag } from "./slide-drag";
import type { Drag, Grab, Pointer, Tool } from "./tool";

/** Selects things and moves them. */
export class SelectTool implements Tool {
  /** Where the gizmo stands. */
  readonly pivot: ReadonlySignal<Vec3 | undefined>;

  constructor(private readonly editor: Editor) {
    this.pivot = computed(() => {
      // A click on the rail selects a track, and must not put a gizmo in the way of the second click.
      const keys = editor.selection.keys.value.filter(({ kind }) => kind !== "track");
      return middleOf(movablesOf(editor.layout, keys));
    });
  }

  get hint(): string {
    const key = this.editor.selection.active;
    if (key?.kind === "point") {
      return "Drag to move · Shift-drag for height · Alt-drag to extend · Double-click the rail to insert";
    }
    if (key && isKind(key, "station")) {
      const byHand = this.editor.find(key)?.position;
      return byHand ? "Drag to move; it snaps to the nearest rail" : "Drag its label to slide the stop along the rail";
    }
    return "Drag a point to move it · Alt-drag to orbit · Middle-drag to pan · Wheel to zoom";
  }

  get gizmo(): GizmoHandle[] {
    return this.pivot.value ? moveGizmo(this.editor.camera, this.pivot.value) : [];
  }

  grab(pointer: Pointer): Grab {
    const handle = pickHandle(this.editor, pointer);
    const arm = handle ? undefined : pickGizmo(this.gizmo, pointer);
    if (arm && this.pivot.value) {
      return this.grabGizmo(arm, this.pivot.value, pointer);
    }

    const hit = handle ?? pickLabel(this.editor, pointer) ?? pickSolid(this.editor, pointer);
    const click = () => this.choose(hit?.key, pointer);
    const marquee = () => new MarqueeDrag(this.editor, pointer);
    if (hit?.part === "rail") {
      return { hit, cursor: "pointer", click, drag: marquee, doubleClick: () => this.insert(hit) };
    }
    // Blocks fill the view, so one is dragged only once it is selected.
    const isHeldBlock = hit?.key?.kind === "block" && this.editor.selection.has(hit.key);
    if (hit?.key && (hit.part !== "body" || isHeldBlock)) {
      const cursor = hit.part === "point" && pointer.alt ? "copy" : "move";
      return { hit, cursor, click, drag: () => this.dragFreely(hit, hit.key, pointer) };
    }
    return { hit, cursor: hit?.key?.kind === "train" ? "pointer" : "default", click, drag: marquee };
  }

  private grabGizmo({ name, guide }: GizmoHandle, position: Vec3, pointer: Pointer): Grab {
    const [point, ...others] = this.editor.selection.points;
    const extended = pointer.alt && others.length === 0 ? point : undefined;
    const drag = (): Drag => {
      const carry = carriedAlong(guide, pointer);
      return extended ? new ExtendDrag(this.editor, extended, carry) : this.moveSelection(carry);
    };
    return { hit: { part: "gizmo", handle: name, position }, cursor: extended ? "copy" : "move", drag };
  }

  private dragFreely(hit: Hit, key: Key, pointer: Pointer): Drag {
    const { editor } = this;
    if (!editor.selection.has(key)) {
      editor.selection.set([key]);
    }

    const carry = carriedFreely(editor.camera, hit.position, pointer);
    if (hit.part === "point" && pointer.alt) {
      return new ExtendDrag(editor, hit.key, carry);
    }
    if (hit.part === "station" && !editor.find(hit.key)?.position) {
      return new SlideDrag(editor, hit.key, pointer);
    }
    return this.moveSelection(carry);
  }

  private moveSelection(carry: Carrier): Drag {
    const { layout, selection } = this.editor;
    const keys = selection.keys.value;
    return new MoveDrag(new Gesture(this.editor, `Move ${describe(keys)}`), movablesOf(layout, keys), carry);
  }

  private choose(key: Key | undefined, { shift }: Pointer): void {
    if (!shift) {
      this.editor.selection.set(key ? [key] : []);
    } else if (key) {
      this.editor.selection.toggle(key);
    }
  }

  private insert({ track, distance }: RailHit): void {
    const { key, op } = pointOnRail(track, distance);
    this.editor.edit("Insert point", [op]);
    this.editor.selection.set([key]);
  }
}
