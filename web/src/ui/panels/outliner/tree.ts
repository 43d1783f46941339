import { signal } from "@preact/signals";
import { isKind, sameKey } from "../../../core/document/key";
import { clamp } from "../../../core/math/clamp";
import { computedByValue } from "../../../editor/state/computed-by-value";
import type { Editor } from "../../../editor/state/editor";
import { type Entry, entriesOf, headings, stationsFold, trackFold } from "./entries";

export interface Modifiers {
  readonly shiftKey?: boolean;
  readonly ctrlKey?: boolean;
  readonly metaKey?: boolean;
}

/** The outliner's lines, its cursor, and what a click or a key does to them. */
export class Tree {
  readonly entries = computedByValue((): readonly Entry[] => entriesOf(this.editor.line, this.folds.value));
  /** The index of the line that the keyboard is on. */
  readonly cursor = signal(0);

  private readonly folds = signal<ReadonlyMap<string, boolean>>(new Map());
  /** Where a range that is selected with Shift starts. */
  private anchor = 0;

  constructor(private readonly editor: Editor) {}

  fold(name: string | undefined, open: boolean): void {
    if (name !== undefined && this.folds.value.get(name) !== open) {
      this.folds.value = new Map(this.folds.value).set(name, open);
    }
  }

  /** Goes to a line, and selects it, or adds it to the selection, or selects up to it. */
  choose(wanted: number, { shiftKey, ctrlKey, metaKey }: Modifiers): void {
    const entries = this.entries.value;
    const index = clamp(wanted, 0, entries.length - 1);
    const { selection } = this.editor;
    const key = entries[index]?.key;
    this.cursor.value = index;

    if (shiftKey) {
      const range = entries.slice(Math.min(this.anchor, index), Math.max(this.anchor, index) + 1);
      const keys = range.flatMap((entry) => entry.key ?? []);
      selection.set(index < this.anchor ? keys.toReversed() : keys);
      return;
    }
    this.anchor = index;
    if (key && (ctrlKey || metaKey)) {
      selection.toggle(key);
    } else if (key) {
      selection.set([key]);
    }
  }

  /** Moves the cursor to what was selected elsewhere. For a point in a folded track, it goes to the track. */
  reveal(): void {
    const { active } = this.editor.selection;
    if (active?.track && this.entries.value.some(({ key }) => sameKey(key, active))) {
      // A track that is being worked on must not fold itself as it grows.
      this.fold(trackFold(active.track), true);
    }
    if (!active || sameKey(this.entries.value[this.cursor.value]?.key, active)) {
      return;
    }
    const entries = this.entries.value;
    const stationTrack = isKind(active, "station") ? this.editor.find(active)?.track : undefined;
    const parentFolds = [trackFold(active.track ?? ""), stationsFold(stationTrack ?? ""), headings[active.kind]];
    const own = entries.findIndex(({ key }) => sameKey(key, active));
    const index =
      own >= 0 ? own : entries.findLastIndex(({ fold }) => fold !== undefined && parentFolds.includes(fold));
    this.cursor.value = Math.max(index, 0);
    this.anchor = this.cursor.value;
  }

  /** Says whether the key meant anything. */
  press(key: string, modifiers: Modifiers): boolean {
    const cursor = this.cursor.value;
    const entry = this.entries.value[cursor];
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 15, PageUp: -15 }[key];
    if (step) {
      this.choose(cursor + step, { shiftKey: modifiers.shiftKey });
    } else if (key === "ArrowRight" || (key === "ArrowLeft" && entry?.open)) {
      this.fold(entry?.fold, key === "ArrowRight");
    } else if (key === "ArrowLeft" && entry) {
      const parent = this.entries.value.findLastIndex(({ level }, i) => i < cursor && level < entry.level);
      this.choose(parent < 0 ? cursor : parent, {});
    } else {
      return false;
    }
    return true;
  }
}
