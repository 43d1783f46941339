// The entry point of the layout list. The page works without it, but for importing and what is live.

import { identity } from "./editing/identity";
import { keepListLive } from "./live-list";

async function offerImport(file: Blob): Promise<void> {
  if (!document.querySelector("dialog[open]")) {
    await (await import("./panels/import/show")).showImport(file);
  }
}

function importOne(files: FileList | null | undefined): void {
  const [file, ...others] = files ?? [];
  const textContent = others.length > 0 ? "Import one file at a time." : "";
  Object.assign(document.getElementById("import-status") ?? {}, { textContent, hidden: others.length === 0 });
  if (file && others.length === 0) {
    void offerImport(file);
  }
}

const picker = document.querySelector<HTMLInputElement>("#import-file");
document.getElementById("import")?.addEventListener("click", () => picker?.click());
picker?.addEventListener("change", () => {
  importOne(picker.files);
  picker.value = ""; // So that the same file, once mended, can be chosen again.
});

document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  importOne(event.dataTransfer?.files);
});

document.addEventListener("paste", ({ target, clipboardData }) => {
  const text = clipboardData?.getData("text/plain") ?? "";
  if (target instanceof HTMLInputElement) {
    return;
  }
  if (text.trim() === "") {
    importOne(clipboardData?.files);
  } else {
    void offerImport(new Blob([text]));
  }
});

// Typing then replaces the old name.
document.addEventListener("focusin", ({ target }) => target instanceof HTMLInputElement && target.select());

// Coming back to this page must show the list as it is now.
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// A rename is then this person's in the history, and theirs to undo.
document.addEventListener(
  "formdata",
  ({ formData }) => {
    formData.set("author", identity().author);
    formData.set("authorName", identity().name.value);
  },
  { capture: true },
);

keepListLive();

const showcase = document.getElementById("showcase");
if (showcase) {
  void import("./showcase").then(({ show }) => show(showcase));
}
