import { signal } from "@preact/signals";
import type { Key } from "../../core/document/key";
import { maxCurveKeys } from "../../core/document/limits.generated";
import { set } from "../../core/document/op";
import type { Config } from "../../core/document/records.generated";
import { clamp } from "../../core/math/clamp";
import { itemAt } from "../../core/math/list";
import { Gesture } from "../edits/gesture";
import { handlePickRadius } from "../picking/pick";
import type { Editor } from "../state/editor";
import { PointerStateMachine } from "../tools/pointer-state";
import type { Pointer, PointerTarget } from "../tools/tool";
import { type Pixel, pixelsBetween } from "../view/camera";

export type CurveName = "accelCurve" | "decelCurve";
type Keys = Config[CurveName];
type CurveKey = Keys[number];

/** Keys are rounded to this, and kept at least this far apart. */
const keyPrecision = 0.001;
const inset = 8;

/** Edits one curve of the selected configs on a graph. What it hits is the index of a key. */
export class SpeedCurveEditor extends PointerStateMachine<number> {
  size = { width: 128, height: 96 };
  /** The key that was last touched, which the keyboard is to work on. Each touch gives a new object. */
  readonly touched = signal<{ index: number } | undefined>(undefined);

  /** The first click of a double click may add a key, which the rest of it must not remove. */
  private clicksSinceAdding = Number.POSITIVE_INFINITY;

  constructor(
    private readonly editor: Editor,
    private readonly name: CurveName,
  ) {
    super();
  }

  get keys(): Keys {
    const config = this.configs.at(-1);
    return (config && this.editor.find(config)?.[this.name]) ?? [];
  }

  /** Braking is drawn from right to left, since its alpha is the distance that is left. */
  pixelOf([alpha, fraction]: CurveKey): Pixel {
    const { width, height } = this.size;
    const share = this.name === "decelCurve" ? 1 - alpha : alpha;
    return { x: inset + share * (width - 2 * inset), y: inset + (1 - fraction) * (height - 2 * inset) };
  }

  /** Moves a key by shares of the graph, to the right and up. */
  nudge(index: number, right: number, up: number): void {
    const [alpha = 0, fraction = 0] = this.keys[index] ?? [];
    const ahead = this.name === "decelCurve" ? -right : right;
    this.editor.edit("Move curve key", this.opsFor(withKey(this.keys, index, [alpha + ahead, fraction + up])));
  }

  /** Adds one halfway to the next. */
  addAfter(index: number): void {
    const [from, to] = this.keys.slice(Math.min(index, this.keys.length - 2));
    if (from && to) {
      this.add([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
    }
  }

  remove(index: number): void {
    if (index === 0 || index === this.keys.length - 1) {
      this.editor.notices.show("A curve keeps its two ends", "problem");
    } else {
      this.editor.edit("Remove curve key", this.opsFor(this.keys.toSpliced(index, 1)));
    }
  }

  protected targetAt(pointer: Pointer): PointerTarget<number> {
    const gaps = this.keys.map((key) => pixelsBetween(this.pixelOf(key), pointer));
    const nearest = gaps.indexOf(Math.min(...gaps));
    if ((gaps[nearest] ?? handlePickRadius) < handlePickRadius) {
      return this.keyTarget(nearest, itemAt(this.keys, nearest));
    }

    if (!withNewKey(this.keys, this.keyAt(pointer))) {
      return { cursor: "not-allowed" };
    }
    const drag = () => this.dragKey(this.keyAt(pointer), "Add curve key");
    return { cursor: "copy", drag, click: () => this.add(this.keyAt(pointer)) };
  }

  private keyTarget(index: number, key: CurveKey): PointerTarget<number> {
    const isFixed = index === this.keys.length - 1;
    return {
      hit: index,
      cursor: isFixed ? "not-allowed" : "move",
      drag: isFixed ? undefined : () => this.dragKey(key, "Move curve key"),
      click: () => {
        this.clicksSinceAdding++;
        this.touched.value = { index };
      },
      doubleClick: () => this.clicksSinceAdding > 1 && this.remove(index),
    };
  }

  private get configs(): Key<"config">[] {
    return this.editor.selection.ofKind("config");
  }

  private keyAt({ x, y }: Pixel): CurveKey {
    const [from, to] = [this.pixelOf([0, 0]), this.pixelOf([1, 1])];
    return [(x - from.x) / (to.x - from.x), (y - from.y) / (to.y - from.y)];
  }

  private add(key: CurveKey): void {
    const added = withNewKey(this.keys, key);
    if (added) {
      this.editor.edit("Add curve key", this.opsFor(added.keys));
      this.clicksSinceAdding = 0;
      this.touched.value = { index: added.index };
    }
  }

  /** Each move finds the key in the present curve, or adds it, since someone else may be changing the other keys. */
  private dragKey(start: CurveKey, step: string) {
    const gesture = new Gesture(this.editor, step);
    let held = start;
    let index = 0;
    return {
      move: (pointer: Pointer) => {
        const found = this.keys.findIndex(([alpha]) => alpha === held[0]);
        const curve = found >= 0 ? { keys: this.keys, index: found } : withNewKey(this.keys, held);
        if (curve) {
          index = curve.index;
          const keys = withKey(curve.keys, index, this.keyAt(pointer));
          held = itemAt(keys, index);
          gesture.update(this.opsFor(keys));
        }
      },
      finish: () => {
        gesture.finish();
        this.touched.value = { index };
      },
      cancel: () => gesture.cancel(),
    };
  }

  private opsFor(keys: Keys) {
    return this.configs.map((config) => set(config, { [this.name]: keys }));
  }
}

function rounded(value: number): number {
  return Number(clamp(value, 0, 1).toFixed(3));
}

/** The first key stays at alpha 0, the last at [1, 1], and every other between its neighbours. */
function withKey(keys: Keys, index: number, [alpha, fraction]: CurveKey): Keys {
  const [before, own, after] = [keys[index - 1], keys[index], keys[index + 1]];
  if (!own || !after) {
    return keys;
  }
  const wanted = before ? rounded(clamp(alpha, before[0] + keyPrecision, after[0] - keyPrecision)) : 0;
  const fits = before && wanted > before[0] && wanted < after[0];
  return keys.with(index, [fits ? wanted : own[0], rounded(fraction)]);
}

function withNewKey(keys: Keys, [alpha, fraction]: CurveKey): { keys: Keys; index: number } | undefined {
  const key: CurveKey = [rounded(alpha), rounded(fraction)];
  const index = keys.findIndex(([other]) => other >= key[0]);
  const hasRoom = index > 0 && keys[index]?.[0] !== key[0] && keys.length < maxCurveKeys;
  return hasRoom ? { keys: keys.toSpliced(index, 0, key), index } : undefined;
}
