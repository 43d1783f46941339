import { Bug } from "lucide";
import { debugActions, openConsole, openNetworkLab } from "../../editor/actions/debug";
import { editActions } from "../../editor/actions/edit";
import { playtestActions } from "../../editor/actions/playtest";
import { muteButton, playButton, rideActions } from "../../editor/actions/ride";
import { shapeActions } from "../../editor/actions/shape";
import { teamActions } from "../../editor/actions/team";
import { snapAction, toolActions } from "../../editor/actions/tools";
import { viewActions } from "../../editor/actions/view";
import type { Status } from "../../sync/replica";
import { ActionButton } from "./controls/button";
import { Menu } from "./controls/menu";
import { useDerived } from "./controls/use-derived";
import { useEditor } from "./editor-context";
import { ExportMenu } from "./export-menu";
import { ProjectButton } from "./project/status";
import { CollaboratorBadges } from "./team/collaborators";
import { useTrainStatus } from "./use-train-status";
import { Setting } from "./viewport/tool-settings";

const viewOnly = { text: "View only", more: "Your link lets you watch, ride, pull levers and export" };

const statusTexts: Record<Status, { text: string; more: string }> = {
  connecting: { text: "Connecting", more: "Waiting for the server" },
  saved: { text: "Saved", more: "Every edit is on the server's disk" },
  saving: { text: "Saving", more: "The latest edit is on its way" },
  offline: { text: "Offline", more: "Edits are sent when the server is back" },
  "not-saved": { text: "Not saved", more: "The server could not write to its disk" },
  "in-bin": { text: "In the bin", more: "It opens again here if it is restored" },
  deleted: { text: "Deleted", more: "This layout has been deleted for good" },
  "shut-out": { text: "No access", more: "This browser was signed out, or its link was revoked" },
};

export function TopBar({ logo }: { logo: string }) {
  return (
    <header class="top-bar">
      <div class="cluster">
        <HomeLink logo={logo} />
        <Title />
        <ProjectButton />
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
        <ActionButton action={viewActions.outliner} iconOnly class="plain hide-when-narrow" />
        <ActionButton action={viewActions.timeline} iconOnly class="plain hide-when-narrow" />
        <ActionButton action={viewActions.details} iconOnly class="plain hide-when-narrow" />
        <ActionButton action={teamActions.history} iconOnly />
        <ActionButton action={viewActions.search} iconOnly />
        <Menu label="Debug" icon={Bug} groups={[debugActions, [openConsole, openNetworkLab]]} iconOnly withHelp />
        <ActionButton action={viewActions.help} iconOnly />
        <span class="rule" />
        <CollaboratorBadges />
        <ActionButton action={teamActions.share} iconOnly />
        <ExportMenu />
      </div>
    </header>
  );
}

/** A share link leads to one layout, and not to the list. */
function HomeLink({ logo }: { logo: string }) {
  const picture = <img src={logo} alt="" width="24" height="24" />;
  return useEditor().replica.role.value === "owner" ? (
    <a class="home-link" href="/" aria-label="All layouts" data-tip="All layouts">
      {picture}
    </a>
  ) : (
    <span class="home-link">{picture}</span>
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
  const editor = useEditor();
  const { replica } = editor;
  const name = useDerived(() => editor.layout.name);
  const status = replica.status.value;
  const { text, more } = status === "saved" && replica.role.value === "view" ? viewOnly : statusTexts[status];
  return (
    <>
      <h1>{name}</h1>
      <span class={`save-status ${status}`} data-tip="" data-tip-more={more}>
        {text}
      </span>
    </>
  );
}

function RideControls() {
  const editor = useEditor();
  return (
    <div class="cluster">
      <ActionButton action={rideActions.restart} iconOnly />
      <ActionButton action={playButton(editor)} iconOnly />
      <Lever />
      <ActionButton action={muteButton(editor)} iconOnly />
      <ActionButton action={playtestActions.enter} class="icon-when-narrow" />
    </div>
  );
}

/** In seconds. An edit can bring a moving train's arrival forward, and the lever then follows this soon. */
const leverInterval = 0.25;

function Lever() {
  const report = useTrainStatus(useEditor().replica.trains, ({ activity }, left) =>
    activity === "moving" ? leverInterval : left,
  );
  // The lever also depends on the clock, so it is copied to make the button render with each status.
  const lever = { ...rideActions.pullLever };
  return <ActionButton action={lever} class={report?.activity === "lever" ? "highlighted" : undefined} />;
}
