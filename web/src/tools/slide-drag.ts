import type { Key } from "../document/key";
import { set } from "../document/op";
import type { Editor } from "../editing/editor";
import { Gesture } from "../editing/gesture";
import type { Pixel } from "../view/camera";
import { findStation } from "../view/extent";
import { pickRail } from "./pick-rail";
import type { Drag, Pointer } from "./tool";

/** Within this many pixels of its point, a stop clicks back onto it. */
const detent = 6;

/** Slides the stop of a station that follows a point along the rail, by changing its offset. */
export class SlideDrag implements Drag {
  private readonly gesture: Gesture;
  /** From the pointer to the stop, since the press may be on the label above it. */
  private readonly slip: Pixel = { x: 0, y: 0 };

  constructor(
    private readonly editor: Editor,
    private readonly key: Key<"station">,
    pressedAt: Pointer,
  ) {
    this.gesture = new Gesture(editor, "Slide station");
    const found = findStation(editor.line, key.id);
    if (found) {
      const seen = editor.camera.project(found.station.railPoint);
      this.slip = { x: seen.x - pressedAt.x, y: seen.y - pressedAt.y };
    }
  }

  move({ x, y }: Pointer): void {
    const { line, camera } = this.editor;
    const found = findStation(line, this.key.id);
    const aim = { x: x + this.slip.x, y: y + this.slip.y };
    const hit = found && pickRail({ tracks: [found.track] }, camera, aim, Number.POSITIVE_INFINITY);
    if (!found || !hit) {
      return;
    }

    const { curve } = found.track;
    let offset = hit.distance - found.station.anchor;
    if (curve.closed && curve.length > 0) {
      offset -= curve.length * Math.round(offset / curve.length);
    }
    const onPoint = Math.abs(offset) < detent * camera.pixelSizeAt(hit.position);
    this.gesture.update([set(this.key, { offset: onPoint ? 0 : Math.round(offset) })]);
  }

  finish(): void {
    this.gesture.finish();
  }

  cancel(): void {
    this.gesture.cancel();
  }
}
