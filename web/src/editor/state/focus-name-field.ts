import type { Key } from "../../core/document/key";
import type { Editor } from "./editor";

/** Selects a record, and puts the keyboard in its name, opening the details panel if that is closed. */
export function focusNameField({ selection, preferences, recordToName }: Editor, key: Key): void {
  selection.set([key]);
  preferences.showDetails.value = true;
  recordToName.value = key.id;
}
