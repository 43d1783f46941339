import { set } from "../../core/document/op";
import { clamp } from "../../core/math/clamp";
import { roundOff } from "../../core/math/rounding";
import { findAnchored } from "../../core/ride/zones-and-markers";
import type { Gesture } from "../edits/gesture";
import type { ZoneEnd } from "../picking/zone-end-handles";
import { anchorAt } from "../shaping/anchor";
import type { Editor } from "../state/editor";
import { RailSlider, snapAlongRail } from "./rail-slider";
import { EditingDrag, type Pointer } from "./tool";

/** Moves one end of a zone while the other stays. Pulled past the other, it becomes the opposite end. */
export class ZoneEndDrag extends EditingDrag {
  private readonly slider: RailSlider;

  constructor(
    private readonly editor: Editor,
    gesture: Gesture,
    private readonly end: ZoneEnd,
    pressedAt: Pointer,
  ) {
    super(gesture);
    this.slider = new RailSlider(editor.camera, end.track.curve, end.distance, pressedAt);
  }

  move(pointer: Pointer): void {
    const { editor } = this;
    const { key, otherEnd } = this.end;
    const track = findAnchored(editor.line, key)?.track;
    if (track?.id !== this.end.track.id) {
      return;
    }
    const { curve } = track;
    const wanted = snapAlongRail(editor, curve, this.slider.moveTo(curve, pointer), pointer);
    const reach = clamp(wanted - otherEnd, -curve.length, curve.length);

    const length = roundOff(Math.abs(reach));
    this.readout = `${editor.units.format(length, "cm", 1)} long`;
    this.gesture.update([set(key, { ...anchorAt(track, otherEnd + Math.min(reach, 0)), length })]);
  }
}
