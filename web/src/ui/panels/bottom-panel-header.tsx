import type { ComponentChildren } from "preact";
import type { Action } from "../../editor/actions/action";
import { viewActions } from "../../editor/actions/view";
import { CloseButton } from "./controls/button";
import { useEditor } from "./editor-context";
import { bindSignal } from "./fields/binding";
import { Segmented } from "./fields/inputs";

const tabs = [
  { value: "timeline", label: "Timeline" },
  { value: "timetable", label: "Timetable" },
  { value: "profile", label: "Height" },
] as const;

/** The tabs of the panel under the viewport, and then the controls of the one that is shown. */
export function BottomHeader({ children }: { children: ComponentChildren }) {
  const { bottomPanel } = useEditor().preferences;
  const toggle: Action = viewActions[tabs.find(({ value }) => value === bottomPanel.value)?.value ?? "timeline"];
  return (
    <header class="panel-header">
      <Segmented label="Panel" binding={bindSignal(bottomPanel)} choices={tabs} />
      {children}
      <CloseButton toggle={toggle} label="Close the panel" />
    </header>
  );
}
