import type { Key } from "../document/key";
import { set } from "../document/op";
import type { Editor } from "../editing/editor";
import { Gesture } from "../editing/gesture";
import { findStation } from "../view/extent";
import { Bead, detent } from "./along-rail";
import { EditingDrag, type Pointer } from "./tool";

/** Slides the stop of a station that follows a point along the rail, by changing its offset. */
export class SlideDrag extends EditingDrag {
  private readonly bead: Bead | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly key: Key<"station">,
    pressedAt: Pointer,
  ) {
    super(new Gesture(editor, "Slide station"));
    const found = findStation(editor.line, key.id);
    this.bead = found && new Bead(editor.camera, found.track.curve, found.station.distance, pressedAt);
  }

  move(pointer: Pointer): void {
    const { line, camera, snapping, units } = this.editor;
    const found = findStation(line, this.key.id);
    if (!found || !this.bead) {
      return;
    }
    const { curve } = found.track;
    const distance = this.bead.pull(curve, pointer);

    const slid = curve.gapAlong(found.station.anchor, distance);
    const onPoint = Math.abs(slid) < detent * camera.pixelSizeAt(curve.positionAt(distance));
    const offset = onPoint ? 0 : snapping.length(Math.round(slid), pointer);
    this.note = `Offset ${units.format(offset, "cm")}`;
    this.gesture.update([set(this.key, { offset })]);
  }
}
