import type { Edit } from "./command";

/** An edit that was undone before it was sent, and the revision that it was made on. */
export interface UnsentEdit {
  readonly command: Edit;
  readonly since: number;
}

/** Stands for a step that the server undid, and that is the server's to redo. */
const onServer = "on the server";

/**
 * What was undone while offline, the last on top. The server has never heard of those
 * edits, so its own redo would bring back an older step in their place.
 */
export class RedoStack {
  private steps: (UnsentEdit | typeof onServer)[] = [];
  /** What the stack held before the last gesture, which may yet be cancelled. */
  private shelved: { gesture: string; steps: RedoStack["steps"] } | undefined;

  /** The edit that redo brings back, unless that is for the server to do. */
  get next(): UnsentEdit | undefined {
    const top = this.steps.at(-1);
    return top === onServer ? undefined : top;
  }

  push(edit: UnsentEdit): void {
    this.steps.push(edit);
  }

  pushServerStep(): void {
    this.steps.push(onServer);
  }

  pop(): void {
    this.steps.pop();
  }

  /** Follows a new step, after which nothing can be redone. */
  clear(gesture?: string): void {
    if (gesture !== this.shelved?.gesture) {
      this.shelved = gesture === undefined ? undefined : { gesture, steps: this.steps };
    }
    this.steps = [];
  }

  /** Follows a gesture that was given up, and so was no new step after all. */
  unshelve(gesture: string): void {
    if (gesture === this.shelved?.gesture) {
      this.steps = this.shelved.steps;
      this.shelved = undefined;
    }
  }
}
