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
  private beforeGesture: { gesture: string; steps: RedoStack["steps"] } | undefined;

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

  /** Call this after a new step, since nothing can be redone then. */
  clear(gesture?: string): void {
    if (gesture !== this.beforeGesture?.gesture) {
      this.beforeGesture = gesture === undefined ? undefined : { gesture, steps: this.steps };
    }
    this.steps = [];
  }

  /** Call this after a gesture is cancelled. It made no step, so what it cleared can be redone again. */
  restoreAfterCancel(gesture: string): void {
    if (gesture === this.beforeGesture?.gesture) {
      this.steps = this.beforeGesture.steps;
      this.beforeGesture = undefined;
    }
  }
}
