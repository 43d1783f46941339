import type { Editor } from "../../editor/state/editor";
import { importFile } from "../importing/drop-or-paste";

/** A file that is dropped anywhere on the page goes into the layout. Left to itself, the browser would open it. */
export function acceptDrops(editor: Editor): void {
  const show = (isDropping: boolean) => document.body.classList.toggle("dropping", isDropping);

  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
      show(true);
    }
  });
  document.addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || show(false));
  document.addEventListener("drop", async (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    show(false);
    if (files.length > 0) {
      event.preventDefault();
    }
    for (const file of files) {
      if (editor.locked) {
        editor.notices.showRefusal(editor.locked);
      } else {
        await importFile(editor, file);
      }
    }
  });
}
