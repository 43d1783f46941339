import { newId } from "../document/key";
import { mergeOps, type Op, restoringOps } from "../document/op";
import type { Layout } from "../document/records.generated";
import type { Editor } from "./editor";

/** A stream of creates and sets, such as a drag: seen live by everyone, and undone as one step. */
export class Gesture {
  private readonly id = newId();
  private readonly before: Layout;
  private done: readonly Op[] = [];

  constructor(
    private readonly editor: Editor,
    private readonly label: string,
  ) {
    this.before = editor.layout;
  }

  update(ops: readonly Op[]): void {
    this.done = mergeOps(this.done, ops);
    this.editor.edit(this.label, ops, this.id);
  }

  finish(): void {
    this.editor.replica.outbox.flush();
  }

  /** Puts everything back. The gesture then amounts to nothing, and leaves no undo step. */
  cancel(): void {
    this.editor.edit(this.label, restoringOps(this.before, this.done), this.id);
    this.done = [];
    this.finish();
  }
}
