import { useEditor } from "./context";
import { panelWidth, Splitter } from "./controls/splitter";
import { Details } from "./details/details";
import { Help } from "./help";
import { Outliner } from "./outliner/outliner";
import { Stage } from "./stage/stage";
import { TopBar } from "./top-bar";

export function Workspace({ logo, viewport }: { logo: string; viewport: HTMLElement }) {
  const { preferences, dialog, replica } = useEditor();
  const { showOutliner, showDetails, outlinerWidth, detailsWidth } = preferences;

  return (
    <div class="workspace" inert={!replica.loaded.value}>
      <TopBar logo={logo} />
      {showOutliner.value && (
        <aside class="panel left" aria-label="Outliner" style={{ width: panelWidth(outlinerWidth.value) }}>
          <Outliner />
          <Splitter label="Width of the outliner" width={outlinerWidth} side="left" />
        </aside>
      )}
      <Stage viewport={viewport} />
      {showDetails.value && (
        <aside class="panel right" aria-label="Details" style={{ width: panelWidth(detailsWidth.value) }}>
          <Splitter label="Width of the details" width={detailsWidth} side="right" />
          {replica.loaded.value && <Details />}
        </aside>
      )}
      {dialog.value === "help" && <Help />}
    </div>
  );
}
