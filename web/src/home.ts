// The entry point of the layout list. The page works without it, but for importing and what is live.

import { identity } from "./editing/identity";
import { leaveImportNotes } from "./import-notes";
import { keepListLive } from "./live-list";

interface ImportReply {
  readonly id?: string;
  readonly warnings?: readonly string[];
  readonly error?: { readonly message: string };
}

function say(text: string, isProblem: boolean): void {
  const status = document.getElementById("import-status");
  status?.classList.toggle("problem", isProblem);
  Object.assign(status ?? {}, { textContent: text, hidden: false });
}

async function importFile(file: File): Promise<void> {
  say(`Importing ${file.name}…`, false);
  let reply: ImportReply;
  try {
    const headers = { "Content-Type": "application/json" };
    reply = (await (await fetch("/api/layouts", { method: "POST", headers, body: file })).json()) as ImportReply;
  } catch {
    reply = { error: { message: "the file cannot be read, or the server cannot be reached" } };
  }

  if (reply.id) {
    leaveImportNotes(reply.warnings ?? []);
    location.assign(`/layouts/${encodeURIComponent(reply.id)}`);
  } else {
    say(`${file.name} was not imported: ${reply.error?.message}`, true);
  }
}

function importOne(files: FileList | null | undefined): void {
  const [file, ...others] = files ?? [];
  if (others.length > 0) {
    say("Import one file at a time.", true);
  } else if (file) {
    void importFile(file);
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
