import { signal } from "@preact/signals";
import { keyOf } from "../core/document/key";
import { remove, set } from "../core/document/op";
import { needsServer } from "../editor/actions/action";
import type { Editor } from "../editor/state/editor";

interface Draft {
  /** The id of the note, once the server has created it. */
  id?: string;
  /** What the rider typed, or that they cancelled. It is unset while they type. */
  outcome?: { readonly text: string } | "cancelled";
}

/**
 * Lets a rider leave a note. The server creates it where they pressed the key, and the text follows as an edit. Typing
 * starts at once, or the first letters would be taken as commands, so either may finish first.
 */
export class NoteTool {
  readonly isTyping = signal(false);
  private draft: Draft | undefined;

  constructor(private readonly editor: Editor) {}

  /** Says whether the server is to be asked for a note. */
  begin(): boolean {
    const { editor } = this;
    const reason = editor.locked ?? needsServer(editor);
    if (reason) {
      editor.notices.showRefusal(reason);
      return false;
    }
    this.draft = {};
    this.isTyping.value = true;
    return true;
  }

  handleNoteCreated(id: string): void {
    this.update({ id });
  }

  handleRefusal(): void {
    if (this.draft?.id === undefined) {
      this.draft = undefined;
      this.isTyping.value = false;
    }
  }

  /** Only the first outcome counts. */
  finish(outcome: Draft["outcome"]): void {
    this.isTyping.value = false;
    this.update({ outcome: this.draft?.outcome ?? outcome });
  }

  private update(change: Draft): void {
    this.draft &&= { ...this.draft, ...change };
    const { id, outcome } = this.draft ?? {};
    if (id === undefined || outcome === undefined) {
      return;
    }
    this.draft = undefined;

    // With the note's id as its gesture, this is the same undo step as the note itself.
    const key = keyOf("note", id);
    if (!this.editor.find(key)) {
      return;
    }
    if (outcome === "cancelled") {
      this.editor.edit("Leave note", [remove(key)], id);
    } else if (outcome.text !== "") {
      this.editor.edit("Leave note", [set(key, { name: outcome.text })], id);
    }
  }
}
