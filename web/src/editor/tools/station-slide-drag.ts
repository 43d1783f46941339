import type { Key } from "../../core/document/key";
import { set } from "../../core/document/op";
import { findStation } from "../../core/ride/line";
import type { BakedStation, BakedTrack } from "../../core/ride/track";
import { Gesture } from "../edits/gesture";
import { pinnedAt, placeWithPlatformAt } from "../shaping/station-place";
import type { Editor } from "../state/editor";
import { pointSnapRadius, RailSlider, snapAlongRail } from "./rail-slider";
import { EditingDrag, type Pointer } from "./tool";

/** Slides a pinned station along the rail. Of one whose platform is at its point, only the stop moves. */
export class StationSlideDrag extends EditingDrag {
  private readonly atPress: BakedStation | undefined;
  private readonly slider: RailSlider | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly key: Key<"station">,
    pressedAt: Pointer,
  ) {
    super(new Gesture(editor, "Slide station"));
    const found = findStation(editor.line, key.id);
    this.atPress = found?.station;
    this.slider = found && new RailSlider(editor.camera, found.track.curve, found.station.distance, pressedAt);
  }

  move(pointer: Pointer): void {
    const { atPress, slider } = this;
    const found = findStation(this.editor.line, this.key.id);
    if (!found || !atPress || !slider) {
      return;
    }
    const distance = slider.moveTo(found.track.curve, pointer);
    if (atPress.record.platformOffset) {
      this.slideWhole(atPress, found.track, distance, pointer);
    } else {
      this.slideStop(found.station, found.track, distance, pointer);
    }
  }

  private slideStop({ anchor }: BakedStation, { curve }: BakedTrack, stop: number, pointer: Pointer): void {
    const { camera, snapping, units } = this.editor;
    const slid = curve.gapAlong(anchor, stop);
    const onPoint = Math.abs(slid) < pointSnapRadius * camera.pixelSizeAt(curve.positionAt(stop));
    const offset = onPoint ? 0 : snapping.length(Math.round(slid), pointer);
    this.readout = `Offset ${units.format(offset, "cm")}`;
    this.gesture.update([set(this.key, { offset })]);
  }

  private slideWhole(atPress: BakedStation, track: BakedTrack, stop: number, pointer: Pointer): void {
    const { editor } = this;
    const platform = snapAlongRail(editor, track.curve, atPress.platform + stop - atPress.distance, pointer);
    const place = placeWithPlatformAt(atPress.record, track.curve, platform);
    const { point, offset, platformOffset = null } = pinnedAt(atPress.record, track, place);
    this.readout = `At ${editor.units.format(place.stop, "cm", 1)}`;
    this.gesture.update([set(this.key, { point, offset, platformOffset })]);
  }
}
