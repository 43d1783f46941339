import { keyOf } from "../../../core/document/key";
import type { Action } from "../../../editor/actions/action";
import { openNetworkLab } from "../../../editor/actions/debug";
import { networks } from "../../../editor/debug/network-lab";
import { toggle } from "../../../editor/state/preferences";
import { ActionButton, CloseButton } from "../controls/button";
import { useEditor } from "../editor-context";
import { bindLocal, editTargetOf } from "../fields/binding";
import { FieldRow } from "../fields/field-row";
import { ChoiceInput, Segmented } from "../fields/inputs";
import { Row } from "../fields/row";
import { Setting } from "../viewport/tool-settings";
import { DriftPlot } from "./drift-plot";

const stall: Action = {
  label: "Stall now",
  help: () => "Holds up every message for the length of a stall",
  run: ({ networkLab }) => networkLab.stall(),
};

const cut: Action = {
  label: "Cut the connection",
  help: () => "Until this is pressed again",
  on: ({ replica }) => replica.impairment.isCut.value,
  run: ({ replica }) => toggle(replica.impairment.isCut),
};

const modes = [
  { value: "normal", label: "Normal" },
  { value: "game", label: "Game mode" },
];

const rows = {
  latency: { label: "Round trip", unit: "ms", range: { min: 0, max: 2000 } },
  jitter: { label: "Jitter", unit: "ms", range: { min: 0, max: 500 } },
  stallEvery: { label: "Stall every", unit: "s", range: { min: 0, max: 600 } },
  stallLength: { label: "Stall for", unit: "ms", range: { min: 0, max: 30_000 } },
  rate: { label: "Replicate at", unit: "Hz", range: { min: 1, max: 120 }, whole: true },
} as const;

export function NetworkLabPanel() {
  return (
    <>
      <header class="panel-header">
        <h2>Network lab</h2>
        <small>This tab's connection only, until the lab is closed</small>
        <ActionButton action={stall} class="quiet-button" />
        <ActionButton action={cut} class="quiet-button" />
        <CloseButton toggle={openNetworkLab} label="Close the network lab" />
      </header>
      <div class="lab">
        <Network />
        <ReplicationSettings />
        <DriftPlot />
      </div>
    </>
  );
}

function Network() {
  const { networkLab, replica } = useEditor();
  const { latency, jitter } = replica.impairment;
  const { stallEvery, stallLength } = networkLab;
  const all = Object.entries(networks);
  const [inUse = "Custom"] =
    all.find(([, network]) => JSON.stringify(network) === JSON.stringify(networkLab.conditions)) ?? [];
  const network = bindLocal(inUse, (name: string) => networkLab.use(networks[name as keyof typeof networks]));

  return (
    <div class="section">
      <Row label="Network">
        <ChoiceInput label="Network" binding={network} choices={all.map(([name]) => ({ value: name, label: name }))} />
      </Row>
      <Setting {...rows.latency} value={latency} help="Added to the real one, half each way." />
      <Setting {...rows.jitter} value={jitter} help="Each message takes from 0 to this much longer, each way." />
      <Setting {...rows.stallEvery} value={stallEvery} help="0 is never." />
      <Setting {...rows.stallLength} value={stallLength} help="After about 5 s the connection counts as dead." />
    </div>
  );
}

function ReplicationSettings() {
  const editor = useEditor();
  const { networkLab, activeTrain } = editor;
  const mode = bindLocal(networkLab.inGameMode.value ? "game" : "normal", (value: string) => {
    networkLab.inGameMode.value = value === "game";
  });
  const config = activeTrain && editTargetOf(editor, [keyOf("config", activeTrain.train.config.id)]);

  return (
    <div class="section">
      <Segmented label="How the train is shown" binding={mode} choices={modes} />
      {networkLab.inGameMode.value && (
        <Setting {...rows.rate} value={networkLab.rate} help="How often the server's head is sent." />
      )}
      {config && <FieldRow kind="config" name="displayCatchUpSpeed" target={config} disabledReason={editor.locked} />}
      {config && <FieldRow kind="config" name="displaySnapDistance" target={config} disabledReason={editor.locked} />}
      <small>
        {networkLab.inGameMode.value
          ? "A stepped head chases the replicated one, as in a game."
          : "Each leg is worked out on a shared clock. Game mode shows what players would see."}
      </small>
    </div>
  );
}
