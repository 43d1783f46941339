import type { IconNode } from "lucide";
import type { Editor } from "../editing/editor";

/** Something that a designer can ask for. Buttons, menus, keys and the help sheet are all made from these rows. */
export interface Action {
  readonly label: string;
  readonly icon?: IconNode;
  /** Such as "Ctrl+Shift+Z". Ctrl is Cmd on a Mac. */
  readonly keys?: readonly string[];
  /** What it does, where the label does not say. */
  help?(editor: Editor): string | undefined;
  /** Why it cannot be done just now, if it cannot. */
  blocked?(editor: Editor): string | undefined;
  /** Whether it is on, for a tool or a switch. */
  on?(editor: Editor): boolean;
  run(editor: Editor): unknown;
}

/** Does it, or says why not. */
export function perform(action: Action, editor: Editor): void {
  const reason = action.blocked?.(editor);
  if (reason) {
    editor.notices.say(reason, "problem");
    return;
  }
  editor.tools.cancel();
  action.run(editor);
  editor.tools.look();
}

export function needsServer({ replica }: Editor): string | undefined {
  const status = replica.status.value;
  return status === "saved" || status === "saving" ? undefined : "This needs the server, which cannot be reached";
}
