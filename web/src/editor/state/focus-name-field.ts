import type { Key } from "../../core/document/key";
import type { Editor } from "./editor";

/** Selects a record, and puts the keyboard in its name, opening the details panel if that is closed. */
export function askForName({ selection, preferences, unnamed }: Editor, key: Key): void {
  selection.set([key]);
  preferences.showDetails.value = true;
  unnamed.value = key.id;
}
