// The import dialog stands by itself, since the layout list has it as well as the editor. It is loaded when first wanted.

import { render } from "preact";
import { type Host, ImportDraft } from "./draft";
import { ImportSheet } from "./sheet";

/** Ends when the dialog has closed. */
export function showImport(file: Blob, host?: Host): Promise<void> {
  const draft = new ImportDraft(file, host);
  const dialog = Object.assign(document.createElement("dialog"), { className: "import", ariaLabel: "Import" });
  render(<ImportSheet draft={draft} close={() => dialog.close()} />, dialog);
  document.body.append(dialog);
  dialog.showModal();

  // Once the server has been told to store it, there is no taking that back from here.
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
