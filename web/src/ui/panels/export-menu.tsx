import { Download } from "lucide";
import type { Action } from "../../editor/actions/action";
import { exportActions } from "../../editor/actions/export";
import { Menu } from "./controls/menu";
import { unrealSectionTitle } from "./details/layout";
import { expandSection } from "./details/section";
import { useEditor } from "./editor-context";
import { Setting } from "./viewport/tool-settings";

const editClasses: Action = {
  label: "Set Unreal's classes…",
  run: ({ selection, preferences, history }) => {
    history.close();
    selection.set([]);
    preferences.showDetails.value = true;
    expandSection(unrealSectionTitle);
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
