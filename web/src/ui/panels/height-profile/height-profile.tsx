import { useMemo } from "preact/hooks";
import { shapeActions } from "../../../editor/actions/shape";
import { HeightProfile } from "../../../editor/graphs/height-profile";
import { BottomHeader } from "../bottom-panel-header";
import { ActionButton } from "../controls/button";
import { useCanvas } from "../controls/use-canvas";
import { onWheel, usePointerHandlers } from "../controls/use-pointer-handlers";
import { useEditor } from "../editor-context";
import { drawProfile } from "./draw";

/** The height profile of the track that the selection is on. */
export function HeightProfilePanel() {
  const editor = useEditor();
  const profile = useMemo(() => new HeightProfile(editor), [editor]);
  const canvas = useCanvas(profile, (painter) => drawProfile(painter, profile, editor));

  return (
    <>
      <BottomHeader>
        <Caption />
        <ActionButton action={shapeActions.evenGrade} class="quiet-button" />
      </BottomHeader>
      <div class="graph">
        <canvas
          ref={canvas}
          role="img"
          aria-label="Height against distance"
          onWheel={onWheel(profile)}
          {...usePointerHandlers(profile)}
        />
      </div>
    </>
  );
}

function Caption() {
  const { activeTrack, locked } = useEditor();
  const parts = [activeTrack?.record.name, !locked && "Drag points up and down", "Wheel to zoom"];
  return <small>{parts.filter(Boolean).join(" · ")}</small>;
}
