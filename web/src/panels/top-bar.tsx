import { Bug } from "lucide";
import { debugActions, openConsole } from "../actions/debug";
import { editActions } from "../actions/edit";
import { exportJson } from "../actions/export";
import { muteButton, playButton, rideActions } from "../actions/ride";
import { shapeActions } from "../actions/shape";
import { snapAction, toolActions } from "../actions/tools";
import { viewActions } from "../actions/view";
import type { Status } from "../sync/replica";
import { useEditor } from "./context";
import { ActionButton } from "./controls/button";
import { Menu } from "./controls/menu";
import { Setting } from "./stage/tool-settings";
import { useReport } from "./use-report";

const statusTexts: Record<Status, { text: string; more: string }> = {
  connecting: { text: "Connecting", more: "Waiting for the server" },
  saved: { text: "Saved", more: "Every edit is on the server's disk" },
  saving: { text: "Saving", more: "The latest edit is on its way" },
  offline: { text: "Offline", more: "Edits are sent when the server is back. Keep this tab open." },
  "not-saved": { text: "Not saved", more: "The server could not write to its disk. Keep this tab open." },
  deleted: { text: "Deleted", more: "This layout has been deleted" },
};

export function TopBar({ logo }: { logo: string }) {
  return (
    <header class="top-bar">
      <div class="cluster">
        <a class="home-link" href="/" aria-label="All layouts" data-tip="All layouts">
          <img src={logo} alt="" width="24" height="24" />
        </a>
        <Title />
        <span class="rule" />
        {Object.values(toolActions).map((action) => (
          <ActionButton key={action.label} action={action} iconOnly />
        ))}
        <span class="rule" />
        <ActionButton action={snapAction} iconOnly />
        <SnapMenu />
        <span class="rule" />
        <ActionButton action={editActions.undo} iconOnly />
        <ActionButton action={editActions.redo} iconOnly />
      </div>
      <RideControls />
      <div class="cluster end">
        <ActionButton action={viewActions.outliner} iconOnly class="plain" />
        <ActionButton action={viewActions.profile} iconOnly class="plain" />
        <ActionButton action={viewActions.details} iconOnly class="plain" />
        <span class="rule" />
        <ActionButton action={viewActions.search} iconOnly />
        <Menu label="Debug" icon={Bug} groups={[debugActions, [openConsole]]} iconOnly withHelp />
        <ActionButton action={viewActions.help} iconOnly />
        <ActionButton action={exportJson} class="primary" />
      </div>
    </header>
  );
}

function SnapMenu() {
  const { gridStep, angleStep, clearance } = useEditor().preferences;
  return (
    <Menu label="Snapping and clearance" groups={[[snapAction, shapeActions.drop]]} iconOnly class="slim">
      <Setting label="Grid step" value={gridStep} unit="cm" range={{ min: 1, max: 1e6 }} />
      <Setting label="Angle step" value={angleStep} unit="°" range={{ min: 0.1, max: 180 }} />
      <Setting label="Clearance" value={clearance} unit="cm" range={{ min: -1e6, max: 1e6 }} />
    </Menu>
  );
}

function Title() {
  const { layout, replica } = useEditor();
  const status = replica.status.value;
  const { text, more } = statusTexts[status];
  return (
    <>
      <h1>{layout.name}</h1>
      <span class={`save-status ${status}`} data-tip="" data-tip-more={more}>
        {text}
      </span>
    </>
  );
}

function RideControls() {
  const editor = useEditor();
  const report = useReport();
  // The lever depends on the clock as well as on signals, so it is drawn afresh with each report.
  const lever = { ...rideActions.pullLever };

  return (
    <div class="cluster">
      <ActionButton action={rideActions.restart} iconOnly />
      <ActionButton action={playButton(editor)} iconOnly />
      <ActionButton action={lever} class={report?.activity === "lever" ? "inviting" : undefined} />
      <ActionButton action={muteButton(editor)} iconOnly />
    </div>
  );
}
