import type { Signal } from "@preact/signals";
import { CircleHelp, Focus, Maximize, PanelLeft, PanelRight } from "lucide";
import type { Editor } from "../editing/editor";
import type { Preferences } from "../editing/preferences";
import { homeViewpoint } from "../view/camera";
import { extentOf, extentOfLine } from "../view/extent";
import { frame } from "../view/navigate";
import type { Action } from "./action";

function toggle(setting: (preferences: Preferences) => Signal<boolean>, row: Omit<Action, "on" | "run">): Action {
  return {
    ...row,
    on: ({ preferences }) => setting(preferences).value,
    run: ({ preferences }) => {
      setting(preferences).value = !setting(preferences).value;
    },
  };
}

function unit(setting: "lengthUnit" | "speedUnit", symbol: string, label: string): Action {
  return {
    label,
    on: ({ preferences }) => preferences[setting].value === symbol,
    run: ({ preferences }) => {
      preferences[setting].value = symbol;
    },
  };
}

export function frameAll({ camera, line }: Editor): void {
  const extent = extentOfLine(line);
  if (extent.length > 0) {
    frame(camera, extent);
  } else {
    camera.set(homeViewpoint);
  }
}

function frameSelection(editor: Editor): void {
  const { camera, selection, line, replica } = editor;
  const extent = selection.keys.value.flatMap((key) => extentOf(key, line, replica.trains));
  if (extent.length > 0) {
    frame(camera, extent);
  } else {
    frameAll(editor);
  }
}

export const viewActions = {
  frameSelection: { label: "Frame the selection", icon: Focus, keys: ["F"], run: frameSelection },
  frameAll: { label: "Frame everything", icon: Maximize, keys: ["Home"], run: frameAll },
  ground: toggle((preferences) => preferences.showGround, { label: "Show the ground" }),
  pylons: toggle((preferences) => preferences.showPylons, { label: "Show pylons" }),
  platforms: toggle((preferences) => preferences.showPlatforms, { label: "Show platforms" }),
  metres: unit("lengthUnit", "m", "Lengths in metres"),
  centimetres: unit("lengthUnit", "cm", "Lengths in centimetres"),
  kilometresAnHour: unit("speedUnit", "km/h", "Speeds in km/h"),
  centimetresASecond: unit("speedUnit", "cm/s", "Speeds in cm/s"),
  outliner: toggle((preferences) => preferences.showOutliner, { label: "Show the outliner", icon: PanelLeft }),
  details: toggle((preferences) => preferences.showDetails, { label: "Show the details", icon: PanelRight }),
  help: {
    label: "Keys and mouse",
    icon: CircleHelp,
    keys: ["?"],
    run: ({ dialog }) => {
      dialog.value = "help";
    },
  },
} satisfies Record<string, Action>;
