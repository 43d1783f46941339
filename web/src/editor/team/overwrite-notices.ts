import { effect } from "@preact/signals";
import { mergeOps, type Op, recordOf, stillApplicable } from "../../core/document/op";
import type { Layout } from "../../core/document/records.generated";
import type { Editor } from "../state/editor";

/** A notice that late edits replaced someone's work, with a button that restores just that work. */
export class OverwriteNotice {
  /** The latest overwrite comes first, since a deleted record must be restored before its fields can be. */
  private ops: readonly Op[] = [];
  private noticeId: number | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly buttonLabel: string,
  ) {}

  /** Shows the notice. If it is still up, these ops are added to those that its button applies. */
  show(text: string, ops: readonly Op[]): void {
    const { notices, replica } = this.editor;
    this.ops = notices.isShown(this.noticeId) ? [...ops, ...this.ops] : ops;
    notices.dismiss(this.noticeId);
    const id = notices.showPersistent(text, { label: this.buttonLabel, run: () => this.restore() });
    this.noticeId = id;

    // The other side may press their button first, or the late edit may be undone.
    const endState = mergeOps([], this.ops);
    effect(function (this: { dispose(): void }) {
      replica.line.value;
      if (!notices.isShown(id) || endState.every((op) => isDone(op, replica.present.layout))) {
        notices.dismiss(id);
        this.dispose();
      }
    });
  }

  private restore(): void {
    const { editor } = this;
    if (editor.locked) {
      editor.notices.showRefusal(editor.locked);
      return;
    }

    const needed = this.ops.filter((op) => op.op !== "create" || !recordOf(editor.layout, op));
    const ops = stillApplicable(editor.layout, needed);
    editor.notices.dismiss(this.noticeId);
    editor.edit("Restore overwritten work", ops);
    if (ops.length < needed.length) {
      editor.notices.show("What has been deleted since was not restored. The history has it", "problem");
    } else {
      editor.notices.show("Restored the overwritten work");
    }
  }
}

function isDone(op: Op, layout: Layout): boolean {
  const record = recordOf(layout, op);
  const isSet = ([name, value]: [string, unknown]) => JSON.stringify(record?.[name] ?? null) === JSON.stringify(value);
  return record !== undefined && (op.op === "create" || Object.entries(op.fields ?? {}).every(isSet));
}
