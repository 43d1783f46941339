import { Download } from "lucide";
import type { Action } from "../../editor/actions/action";
import { exportActions } from "../../editor/actions/export";
import { useEditor } from "./context";
import { Menu } from "./controls/menu";
import { unrealFold } from "./details/layout";
import { openFold } from "./details/section";
import { Setting } from "./stage/tool-settings";

const editClasses: Action = {
  label: "Set Unreal's classes…",
  run: ({ selection, preferences, history }) => {
    history.close();
    selection.set([]);
    preferences.showDetails.value = true;
    openFold(unrealFold);
  },
};

const { json, sampled, zip, copyUnreal, unreal, unrealConfig, godot, godot3, unity, glb, csv, timetable, player } =
  exportActions;
const groups = [
  [json, sampled, zip],
  [copyUnreal, unreal, unrealConfig, editClasses],
  [godot, godot3, unity, glb],
  [csv, timetable, player],
];

export function ExportMenu() {
  const { sampleSpacing } = useEditor().preferences;
  return (
    <Menu label="Export" icon={Download} groups={groups} class="primary">
      <Setting label="Sample spacing" value={sampleSpacing} unit="cm" range={{ min: 1, max: 1e6 }} />
    </Menu>
  );
}
