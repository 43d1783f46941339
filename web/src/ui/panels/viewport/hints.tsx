import { addActions } from "../../../editor/actions/add";
import { levelActions } from "../../../editor/actions/level";
import { toolActions } from "../../../editor/actions/tools";
import type { Editor } from "../../../editor/state/editor";
import { ActionButton } from "../controls/button";
import { useDerived } from "../controls/use-derived";
import { useEditor } from "../editor-context";

const hasOnlyTouch = matchMedia("(hover: none) and (pointer: coarse)");

/** The hints that name keys are no use to a finger. */
function touchHint({ tools, rideCameras }: Editor): string | undefined {
  if (rideCameras.riding) {
    return "Drag to look round · Pinch to zoom";
  }
  if (tools.drag) {
    return "A second finger cancels";
  }
  if (tools.tool === tools.draw) {
    return "Tap to add a point · Double-tap to finish";
  }
  return tools.tool === tools.select ? "Drag to move or orbit · Two fingers pan and zoom · Hold for more" : undefined;
}

function mouseHint({ tools, rideCameras }: Editor): string {
  if (tools.drag) {
    return tools.drag.hint ?? "Esc cancels";
  }
  return rideCameras.riding ? "Drag to look round · C for the next camera · Esc to edit" : tools.tool.hint;
}

/** What the mouse or a finger does just now. */
export function Hint() {
  const editor = useEditor();
  const hint = useDerived(() => (hasOnlyTouch.matches && touchHint(editor)) || mouseHint(editor));
  return <p class="chip hint">{hint}</p>;
}

/** What to do first in an empty layout. */
export function EmptyLayoutHelp() {
  const editor = useEditor();
  const { tools, replica } = editor;
  const isWanted = useDerived(
    () => editor.layout.tracks.length === 0 && replica.loaded.value && !editor.locked && tools.current.value === "move",
  );
  const draw = (
    <ActionButton action={{ ...toolActions.draw, label: "Draw your first track", on: undefined }} class="primary" />
  );
  if (!isWanted) {
    return null;
  }
  if (editor.layout.blocks.length + editor.layout.backdrops.length > 0) {
    return <div class="next-step">{draw}</div>;
  }
  return (
    <div class="chip first-steps">
      <h2>Start with a track</h2>
      <p>Click out a few points, press Enter, and spawn stations on them. A train is put on it for you.</p>
      {draw}
      <ActionButton action={levelActions.importLine} />
      <ActionButton action={levelActions.addBackdrop} />
    </div>
  );
}

/** Replaces the readout while the layout has no train. */
export function NoTrain() {
  const editor = useEditor();
  const isWanted = useDerived(() => {
    const { layout, tools, locked } = editor;
    return !locked && layout.trains.length === 0 && layout.tracks.length > 0 && tools.current.value !== "draw";
  });
  return isWanted ? (
    <div class="chip settings">
      <span>No train yet</span>
      <ActionButton action={addActions.train} />
    </div>
  ) : null;
}
