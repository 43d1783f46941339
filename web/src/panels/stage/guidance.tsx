import { addActions } from "../../actions/add";
import { toolActions } from "../../actions/tools";
import { fieldOf } from "../../document/defaults";
import { useEditor } from "../context";
import { ActionButton } from "../controls/button";
import { bindLocal } from "../fields/binding";
import { NumberInput } from "../fields/number-input";

/** What the mouse does just now. */
export function Hint() {
  const { tools } = useEditor();
  const dragging = tools.state.value.name === "dragging";
  return <p class="chip hint">{dragging ? "Esc cancels" : `${tools.tool.hint} · ? for all keys`}</p>;
}

export function DrawSettings() {
  const { tools, preferences } = useEditor();
  const height = bindLocal(tools.draw.height.value, (value) => {
    tools.draw.height.value = value;
    preferences.drawHeight.value = value;
  });

  return tools.current.value === "draw" ? (
    <div class="chip settings">
      <span>Height</span>
      <NumberInput label="Height of new points" unit="cm" range={fieldOf("point", "position").range} binding={height} />
      <ActionButton
        action={{ ...toolActions.move, label: "Finish", icon: undefined, keys: ["Enter"], on: undefined }}
      />
    </div>
  ) : null;
}

/** What to do first in an empty layout. */
export function FirstSteps() {
  const { layout, tools, replica } = useEditor();
  if (!replica.loaded.value || layout.tracks.length > 0 || tools.current.value !== "move") {
    return null;
  }
  return (
    <div class="chip first-steps">
      <h2>Start with a track</h2>
      <p>Click out a few points, press Enter, and spawn stations on them. A train is put on it for you.</p>
      <ActionButton action={{ ...toolActions.draw, label: "Draw your first track", on: undefined }} class="primary" />
    </div>
  );
}

/** Stands in for the readout while the active track has no train. */
export function NoTrain() {
  const { layout, tools } = useEditor();
  const isWanted = layout.trains.length === 0 && layout.tracks.length > 0 && tools.current.value !== "draw";
  return isWanted ? (
    <div class="chip settings">
      <span>No train yet</span>
      <ActionButton action={addActions.train} />
    </div>
  ) : null;
}
