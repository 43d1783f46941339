import { ClipboardCopy, Download } from "lucide";
import { type Download as Downloaded, download, errorMessage } from "../../sync/http";
import type { Editor } from "../state/editor";
import { type Action, needsServer } from "./action";

interface Export {
  readonly label: string;
  readonly help: string;
  readonly format: string;
  readonly withSamples?: boolean;
}

/** `use` does something with the server's file, and says what. */
function exportAction({ label, help, format, withSamples }: Export, use = save, icon = Download): Action {
  return {
    label,
    icon,
    help: () => help,
    blocked: needsServer,
    run: async (editor) => {
      const spacing = withSamples ? `&spacing=${editor.preferences.sampleSpacing.value}` : "";
      try {
        editor.notices.show(await use(editor, await fetchExport(editor, `export?format=${format}${spacing}`)));
      } catch (error) {
        editor.notices.show(`Nothing was exported: ${errorMessage(error)}`, "problem");
      }
    },
  };
}

export const exportActions = {
  json: exportAction({ label: "Export JSON", help: "The layout and its baked numbers, for your game", format: "json" }),
  sampled: exportAction({
    label: "Export JSON with samples",
    help: "The same, and evenly spaced spots of the rail",
    format: "json",
    withSamples: true,
  }),
  zip: exportAction({ label: "Export a zip", help: "The JSON, timetable and uploads, to hand over", format: "zip" }),
  copyUnreal: exportAction(
    { label: "Copy for Unreal", help: "Actors to paste into a level", format: "unreal" },
    copy,
    ClipboardCopy,
  ),
  unreal: exportAction({ label: "Export Unreal T3D", help: "Actors, as a file", format: "unreal" }),
  unrealConfig: exportAction({ label: "Export an Unreal DataTable", help: "The configs", format: "unreal-config" }),
  godot: exportAction({ label: "Export a Godot 4 scene", help: "Paths and markers", format: "godot" }),
  godot3: exportAction({ label: "Export a Godot 3 scene", help: "Paths and markers", format: "godot3" }),
  unity: exportAction({ label: "Export a Unity prefab", help: "Splines and stations", format: "unity" }),
  glb: exportAction({ label: "Export a GLB", help: "A model, with the ride as its animation", format: "glb" }),
  csv: exportAction({
    label: "Export samples as CSV",
    help: "Distance, position and frame",
    format: "csv",
    withSamples: true,
  }),
  timetable: exportAction({ label: "Export the timetable", help: "Every train's legs, as CSV", format: "timetable" }),
  player: exportAction({ label: "Download the C++ player", help: "One header that rides the JSON", format: "player" }),
} satisfies Record<string, Action>;

async function fetchExport({ replica, history }: Editor, path: string): Promise<Downloaded> {
  // The file comes from the server, so the last edit must have got there.
  if ((await replica.settled()) !== "saved") {
    throw new Error("the latest edits are not saved yet");
  }
  return download(history.routeOf(path));
}

async function save({ browser }: Editor, { file, disposition }: Downloaded): Promise<string> {
  const name = fileNameIn(disposition);
  browser.saveFile(file, name);
  return `Exported ${name}`;
}

async function copy({ browser }: Editor, { file }: Downloaded): Promise<string> {
  if (!(await browser.copyText(await file.text()))) {
    throw new Error("the browser did not allow copying. Export the T3D as a file instead");
  }
  return "Copied. In Unreal, click the viewport and paste";
}

function fileNameIn(disposition: string): string {
  const [, encoded] = /filename\*=utf-8''([^;]+)/i.exec(disposition) ?? [];
  const [, plain = "layout.json"] = /filename="?([^";]+)/.exec(disposition) ?? [];
  return encoded ? decodeURIComponent(encoded) : plain;
}
