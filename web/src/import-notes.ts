// An import on the list page leads straight to the editor, which is where its warnings are shown.

const key = "monorail.importNotes";

export function leaveImportNotes(notes: readonly string[]): void {
  try {
    sessionStorage.setItem(key, JSON.stringify(notes));
  } catch {
    console.warn(notes.join("\n"));
  }
}

export function takeImportNotes(): string[] {
  try {
    const notes = JSON.parse(sessionStorage.getItem(key) ?? "[]") as string[];
    sessionStorage.removeItem(key);
    return notes;
  } catch {
    return [];
  }
}
