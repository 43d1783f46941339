import type { Editor } from "../state/editor";
import { perform } from "./action";
import { allActions } from "./action-groups";

type KeyPress = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "shiftKey" | "altKey">;

/** A key press as the actions write it, such as "Ctrl+Shift+Z". */
export function shortcutOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }: KeyPress): string {
  // On a keyboard with no Latin letters, a key goes by the letter that is in its place on one that has.
  const isForeignLetter = /^\p{L}$/u.test(key) && !/^[a-z]$/i.test(key);
  const latin = (key === "?" ? key : keyByPosition(code)) ?? (isForeignLetter ? code.replace(/^Key/, "") : key);
  const name = latin === " " ? "Space" : latin.length === 1 ? latin.toUpperCase() : latin;

  // Shift is already part of a sign such as "?".
  const isSign = name.length === 1 && !/[A-Z]/.test(name);
  return [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && !isSign && "Shift", name]
    .filter(Boolean)
    .join("+");
}

/** Digits and the console's key go by their place, since some layouts put other signs there. */
function keyByPosition(code: string): string | undefined {
  return code === "Backquote" ? "`" : /^Digit(\d)$/.exec(code)?.[1];
}

/** A chord as this computer's keyboard shows it. */
export function formatShortcut(shortcut: string): string {
  return /Mac|iPhone|iPad/.test(navigator.userAgent)
    ? shortcut.replace("Ctrl", "Cmd").replace("Alt", "Option")
    : shortcut;
}

/** Does what a chord is for, and says whether it is for anything. */
export function runShortcut(shortcut: string, editor: Editor): boolean {
  if (shortcut.endsWith("Escape")) {
    editor.tools.escape();
    return true;
  }
  if (shortcut === "Enter" && editor.tools.shapeForm.form.value) {
    editor.tools.shapeForm.apply();
    return true;
  }
  if (shortcut === "Enter" && editor.tools.tool !== editor.tools.select) {
    editor.tools.use("move");
    return true;
  }

  const action = allActions.find(({ keys }) => keys?.includes(shortcut));
  if (action) {
    perform(action, editor);
  }
  return action !== undefined;
}
