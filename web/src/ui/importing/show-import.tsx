// The import dialog does not depend on the editor, because the layout list also uses it. It is loaded on first use.

import { render } from "preact";
import { ImportDraft, type TargetLayout } from "./draft";
import { ImportDialog } from "./import-dialog";

/** Resolves when the dialog has closed. */
export function showImport(file: Blob, target?: TargetLayout): Promise<void> {
  const draft = new ImportDraft(file, target);
  const dialog = Object.assign(document.createElement("dialog"), { className: "import", ariaLabel: "Import" });
  render(<ImportDialog draft={draft} close={() => dialog.close()} />, dialog);
  document.body.append(dialog);
  dialog.showModal();

  // The import cannot be cancelled once the server has been asked to store it.
  dialog.addEventListener("cancel", (event) => draft.isStoring.value && event.preventDefault());
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      draft.cancel();
      render(null, dialog);
      dialog.remove();
      resolve();
    });
  });
}
