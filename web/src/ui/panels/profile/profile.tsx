import { useMemo } from "preact/hooks";
import { shapeActions } from "../../../editor/actions/shape";
import { HeightProfile } from "../../../editor/graphs/height-profile";
import { BottomHeader } from "../bottom-header";
import { useEditor } from "../context";
import { ActionButton } from "../controls/button";
import { onWheel, useHand } from "../controls/use-hand";
import { usePainting } from "../controls/use-painting";
import { drawProfile } from "./draw";

/** The height profile of the track that the selection is on. */
export function Profile() {
  const editor = useEditor();
  const hand = useMemo(() => new HeightProfile(editor), [editor]);
  const canvas = usePainting(hand, (pen) => drawProfile(pen, hand, editor));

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
          onWheel={onWheel(hand)}
          {...useHand(hand)}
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
