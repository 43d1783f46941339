import { Download } from "lucide";
import type { Editor } from "../editing/editor";
import { causeOf, download } from "../sync/http";
import { type Action, needsServer } from "./action";

function exporting(query: string, row: Omit<Action, "run">): Action {
  return {
    icon: Download,
    blocked: needsServer,
    ...row,
    run: async (editor) => {
      try {
        editor.notices.say(`Exported ${await save(editor, query)}`);
      } catch (error) {
        editor.notices.say(`Nothing was exported: ${causeOf(error)}`, "problem");
      }
    },
  };
}

export const exportJson = exporting("", {
  label: "Export JSON",
  help: () => "Downloads the layout with its baked distances, for your game",
});

export const exportTimetable = exporting("?format=timetable", {
  label: "Export the timetable",
  help: () => "Downloads every train's legs and markers as CSV",
});

/** Saves the server's export as a file, and returns the file's name. */
async function save(editor: Editor, query: string): Promise<string> {
  // The file comes from the server, so the last edit must have got there.
  if ((await editor.replica.settled()) !== "saved") {
    throw new Error("the latest edits are not saved yet");
  }
  const { file, disposition } = await download(editor.history.routeOf(`export${query}`));

  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = fileNameIn(disposition);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return link.download;
}

function fileNameIn(disposition: string): string {
  const [, encoded] = /filename\*=utf-8''([^;]+)/i.exec(disposition) ?? [];
  const [, plain = "layout.json"] = /filename="?([^";]+)/.exec(disposition) ?? [];
  return encoded ? decodeURIComponent(encoded) : plain;
}
