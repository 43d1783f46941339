// Decides what a file or a text is that is dropped or pasted into the editor.

import { isKind, type Key } from "../../core/document/key";
import { formatList } from "../../core/format/plurals";
import { pasteText } from "../../editor/actions/clipboard";
import { replaceFromFile } from "../../editor/actions/files";
import type { Editor } from "../../editor/state/editor";
import { identity } from "../../editor/team/identity";
import { addBackdrop } from "../../editor/uploads/backdrop-files";
import { filesToAdd } from "../../editor/uploads/file-sets";
import { frame } from "../../editor/view/navigation";
import { extentOf } from "../../editor/view/record-bounds";
import { errorMessage } from "../../sync/http";
import { lazyImport } from "../../sync/lazy-import";
import { waitForSignal } from "../../sync/wait-for-signal";
import type { TargetLayout } from "./draft";

/** How a GLB, a PNG, a JPEG and a WebP start, read as Latin-1. */
const backdropSignatures = /^(glTF|.PNG|ÿØÿ|RIFF....WEBP)/s;
/** The server explains why these cannot be backdrops, which is what they were meant as. */
const unsupportedBackdropNames = /\.(glb|gltf|fbx|obj|blend|usdz?|gif|bmp|tiff?|tga|svg|psd|pdf|heic|avif)$/i;

/** Takes files that came together, by their paths. */
export async function importFiles(editor: Editor, files: Promise<ReadonlyMap<string, File>>): Promise<void> {
  const refuse = (error: unknown) => {
    editor.notices.show(`Nothing was added: ${errorMessage(error)}`, "problem");
  };
  for (const file of (await files.then(filesToAdd).catch(refuse)) ?? []) {
    await importFile(editor, file);
  }
}

export async function importFile(editor: Editor, file: File): Promise<void> {
  const start = String.fromCharCode(...new Uint8Array(await file.slice(0, 12).arrayBuffer()));
  if (backdropSignatures.test(start) || unsupportedBackdropNames.test(file.name)) {
    await addBackdrop(editor, file);
  } else {
    await offerImport(editor, file);
  }
}

/** What was copied in an editor is pasted at once. Anything else is shown first. */
export function importText(editor: Editor, text: string, inPlace: boolean): void {
  if (text.trim() === "" || /"format"\s*:\s*"monorail-layout"/.test(text.slice(0, 200))) {
    pasteText(editor, text, inPlace);
  } else {
    void offerImport(editor, new Blob([text]));
  }
}

/** Resolves when the dialog has closed. */
export async function offerImport(editor: Editor, file: Blob): Promise<void> {
  try {
    const { showImport } = await lazyImport(import("./show-import"));
    await editor.replica.settled();
    await showImport(file, targetLayoutOf(editor));
  } catch (error) {
    editor.notices.show(`The import could not start: ${errorMessage(error)}`, "problem");
  }
}

function targetLayoutOf(editor: Editor): TargetLayout {
  const { id, replica, layout, notices } = editor;
  const { author, name } = identity();
  return {
    id,
    author,
    authorName: name.value,
    hasTrain: layout.trains.length > 0,
    isOwner: replica.role.value === "owner",
    replace: (file) => replaceFromFile(editor, file),
    added: ({ created, message, warnings = [] }, isStations) => {
      // Stations may only have renamed others, and have a message just if they changed something.
      const hasChanged = isStations ? message !== undefined : created.length > 0;
      notices.show(hasChanged ? `${message}. Undo takes that back` : "The file had nothing new to add");
      if (warnings.length > 0) {
        notices.show(formatList(warnings, 3), "problem");
      }
      void showTracks(editor, created as Key[]);
    },
  };
}

/** The change comes by the socket, which can be slower than the reply. */
async function showTracks(editor: Editor, created: readonly Key[]): Promise<void> {
  const tracks = created.filter((key) => isKind(key, "track"));
  const [first] = tracks;
  if (first) {
    const line = await waitForSignal(editor.replica.line, (shown) => shown.track(first.id) !== undefined);
    const extent = tracks.flatMap((key) => extentOf(key, line, editor.trains));
    editor.selection.set(tracks.toReversed());
    editor.rideCameras.use("free");
    frame(editor.camera, extent);
  }
}
