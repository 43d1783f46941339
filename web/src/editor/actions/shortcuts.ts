import type { Editor } from "../state/editor";
import { perform } from "./action";
import { allActions } from "./action-groups";

type KeyPress = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "shiftKey" | "altKey">;

/** A key press as the actions write it, such as "Ctrl+Shift+Z". */
export function chordOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }: KeyPress): string {
  // On a keyboard with no Latin letters, a key goes by the letter that is in its place on one that has.
  const isForeignLetter = /^\p{L}$/u.test(key) && !/^[a-z]$/i.test(key);
  const latin = (key === "?" ? key : byPlace(code)) ?? (isForeignLetter ? code.replace(/^Key/, "") : key);
  const name = latin === " " ? "Space" : latin.length === 1 ? latin.toUpperCase() : latin;

  // Shift is already part of a sign such as "?".
  const isSign = name.length === 1 && !/[A-Z]/.test(name);
  return [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && !isSign && "Shift", name]
    .filter(Boolean)
    .join("+");
}

/** Digits and the console's key go by their place, since some layouts put other signs there. */
function byPlace(code: string): string | undefined {
  return code === "Backquote" ? "`" : /^Digit(\d)$/.exec(code)?.[1];
}

/** A chord as this computer's keyboard shows it. */
export function shownAs(chord: string): string {
  return /Mac|iPhone|iPad/.test(navigator.userAgent) ? chord.replace("Ctrl", "Cmd").replace("Alt", "Option") : chord;
}

/** Does what a chord is for, and says whether it is for anything. */
export function press(chord: string, editor: Editor): boolean {
  if (chord.endsWith("Escape")) {
    editor.tools.escape();
    return true;
  }
  if (chord === "Enter" && editor.tools.shaper.form.value) {
    editor.tools.shaper.apply();
    return true;
  }
  if (chord === "Enter" && editor.tools.tool !== editor.tools.select) {
    editor.tools.use("move");
    return true;
  }

  const action = allActions.find(({ keys }) => keys?.includes(chord));
  if (action) {
    perform(action, editor);
  }
  return action !== undefined;
}
