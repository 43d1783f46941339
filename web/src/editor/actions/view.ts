import { CircleHelp, Focus, Maximize, PanelBottom, PanelLeft, PanelRight, Search } from "lucide";
import { isKind } from "../../core/document/key";
import { setLayout } from "../../core/document/op";
import { cornersOfBackdrop } from "../level/backdrop-transform";
import type { Editor } from "../state/editor";
import { homeViewpoint } from "../view/camera";
import { frame } from "../view/navigation";
import { extentOf, extentOfLine } from "../view/record-bounds";
import { type Action, choiceAction, openDialog, toggleAction } from "./action";

function unit(setting: "lengthUnit" | "speedUnit", symbol: string, label: string): Action {
  return choiceAction(({ preferences }) => preferences[setting], symbol, label);
}

/** Shows one of the tabs under the viewport, or closes the panel if that is the one that it shows. */
function bottomPanel(tab: string, row: Omit<Action, "on" | "run">): Action {
  const on = ({ preferences, networkLab }: Editor) => preferences.bottomPanel.value === tab && !networkLab.open.value;
  return {
    ...row,
    on,
    run: (editor) => {
      editor.preferences.bottomPanel.value = on(editor) ? "closed" : tab;
      editor.networkLab.close();
    },
  };
}

export function frameAll({ camera, rideCameras, line, level }: Editor): void {
  const ofLine = extentOfLine(line);
  const ofBackdrops = line.layout.backdrops.flatMap((backdrop) => cornersOfBackdrop(backdrop, level.assets));
  const extent = ofLine.length > 0 ? ofLine : ofBackdrops;
  rideCameras.use("free");
  if (extent.length > 0) {
    frame(camera, extent);
  } else {
    camera.set(homeViewpoint);
  }
}

/** In centimetres. From as far off as suits a train, a crate is a speck. */
const closeUpDistance = 1200;

function frameSelection(editor: Editor): void {
  const { camera, rideCameras, selection, line, trains, level } = editor;
  const extent = selection.keys.value.flatMap((key) => {
    const backdrop = isKind(key, "backdrop") ? editor.find(key) : undefined;
    return backdrop ? cornersOfBackdrop(backdrop, level.assets) : extentOf(key, line, trains);
  });
  const areSmall = selection.keys.value.every(({ kind }) => kind === "crate" || kind === "note");
  rideCameras.use("free");
  if (extent.length > 0) {
    frame(camera, extent, areSmall ? closeUpDistance : undefined);
  } else {
    frameAll(editor);
  }
}

export const viewActions = {
  frameSelection: { label: "Frame the selection", icon: Focus, keys: ["F"], run: frameSelection },
  frameAll: { label: "Frame everything", icon: Maximize, keys: ["Home"], run: frameAll },
  ground: {
    label: "Show the ground",
    help: () => "For everyone. A hidden ground is also left out of the checks",
    edits: true,
    on: ({ layout }) => !layout.hideGround,
    run: (editor) => {
      const hideGround = !editor.layout.hideGround;
      editor.edit(hideGround ? "Hide the ground" : "Show the ground", [setLayout({ hideGround })]);
    },
  },
  pylons: toggleAction((preferences) => preferences.showPylons, { label: "Show pylons" }),
  platforms: toggleAction((preferences) => preferences.showPlatforms, { label: "Show platforms" }),
  metres: unit("lengthUnit", "m", "Lengths in metres"),
  centimetres: unit("lengthUnit", "cm", "Lengths in centimetres"),
  kilometresAnHour: unit("speedUnit", "km/h", "Speeds in km/h"),
  centimetresASecond: unit("speedUnit", "cm/s", "Speeds in cm/s"),
  outliner: toggleAction((preferences) => preferences.showOutliner, { label: "Show the outliner", icon: PanelLeft }),
  details: toggleAction((preferences) => preferences.showDetails, { label: "Show the details", icon: PanelRight }),
  timeline: bottomPanel("timeline", { label: "Show the timeline", icon: PanelBottom, keys: ["T"] }),
  timetable: bottomPanel("timetable", { label: "Show the timetable", keys: ["Shift+T"] }),
  profile: bottomPanel("profile", { label: "Show the height profile", keys: ["H"] }),
  search: { label: "Search all actions", icon: Search, keys: ["Ctrl+K"], run: openDialog("search") },
  help: { label: "Keys and mouse", icon: CircleHelp, keys: ["?"], run: openDialog("help") },
} satisfies Record<string, Action>;
