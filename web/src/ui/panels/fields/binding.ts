import type { Signal } from "@preact/signals";
import type { Key, Kind } from "../../../core/document/key";
import { type Fields, type Op, setLayout } from "../../../core/document/op";
import { Gesture } from "../../../editor/edits/gesture";
import { computedByValue } from "../../../editor/state/computed-by-value";
import type { Editor } from "../../../editor/state/editor";

/** A change that is shown while it is made, and can be cancelled. */
export interface Adjustment<T> {
  update(value: T): void;
  finish(): void;
  cancel(): void;
}

/** What an input shows and changes. Reading `value` or `mixed` may subscribe the reader, so only the input itself should. */
export interface Binding<T> {
  /** Undefined where it is unset, or where the selected records differ. */
  readonly value: T | undefined;
  readonly mixed?: boolean;
  set(value: T): void;
  adjust(): Adjustment<T>;
}

/** The records that a part of the details panel edits, all at once. */
export interface EditTarget {
  readonly records: readonly Fields[];
  /** Gives the ops that patch each record. They start from its latest state, because others may be editing it. */
  ops(patchOf: (record: Fields, index: number) => Fields): Op[];
}

export function editTargetOf<K extends Kind>(editor: Editor, keys: readonly Key<K>[]): EditTarget {
  const recordOf = (key: Key<K>): Fields => ({ ...editor.find(key) });
  const records = computedByValue(() => keys.map(recordOf));
  return {
    // A panel that reads these is drawn again for an edit of them, but of no other records.
    get records() {
      return records.value;
    },
    ops: (patchOf) => keys.map((key, i) => ({ op: "set", ...key, fields: patchOf(recordOf(key), i) })),
  };
}

export function editTargetOfLayout(editor: Editor): EditTarget {
  return { records: [{ ...editor.layout }], ops: (patchOf) => [setLayout(patchOf({ ...editor.layout }, 0))] };
}

/** The members of one of a subject's object fields, as records of their own. */
export function membersOf({ records, ops }: EditTarget, name: string): EditTarget {
  const within = (record: Fields) => (record[name] ?? {}) as Fields;
  // A member that is left out takes its default.
  const withoutNulls = (members: Fields) => Object.fromEntries(Object.entries(members).filter(([, v]) => v !== null));
  return {
    records: records.map(within),
    ops: (patchOf) =>
      ops((record, i) => ({ [name]: withoutNulls({ ...within(record), ...patchOf(within(record), i) }) })),
  };
}

/** One value of a record: how to read it, and the patch that changes it. */
export interface Accessor<T> {
  read(record: Fields): T | undefined;
  write(value: T, record: Fields, index: number): Fields;
}

export function fieldAccessor<T>(name: string): Accessor<T> {
  return { read: (record) => record[name] as T | undefined, write: (value) => ({ [name]: value }) };
}

/** `step` names the undo step. */
export function bind<T>(editor: Editor, target: EditTarget, accessor: Accessor<T>, step: string): Binding<T> {
  const shared = computedByValue(() => {
    const values = target.records.map(accessor.read);
    const mixed = values.some((value) => value !== values[0]);
    return { mixed, value: mixed ? undefined : values[0] };
  });
  const opsFor = (value: T) => target.ops((record, index) => accessor.write(value, record, index));

  return {
    get value() {
      return shared.value.value;
    },
    get mixed() {
      return shared.value.mixed;
    },
    set: (value) => editor.edit(step, opsFor(value)),
    adjust: () => adjustment(editor, step, opsFor),
  };
}

/** Shows each value as it comes, and makes one undo step of them all. */
export function adjustment<T>(editor: Editor, step: string, opsFor: (value: T) => Op[]): Adjustment<T> {
  const gesture = new Gesture(editor, step);
  const update = (value: T) => gesture.update(opsFor(value));
  return { update, finish: () => gesture.finish(), cancel: () => gesture.cancel() };
}

/** For a value that is no part of the layout, such as a tool's setting. */
export function bindLocal<T>(value: T, set: (value: T) => void): Binding<NonNullable<T>> {
  return {
    value: value ?? undefined,
    set,
    adjust: () => ({ update: set, finish: () => undefined, cancel: () => set(value) }),
  };
}

export function bindSignal<T>(setting: Signal<T>): Binding<NonNullable<T>> {
  return bindLocal(setting.value, (value) => {
    setting.value = value;
  });
}
