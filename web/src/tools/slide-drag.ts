import type { Key } from "../document/key";
import { set } from "../document/op";
import type { Editor } from "../editing/editor";
import { Gesture } from "../editing/gesture";
import type { Curve } from "../ride/curve";
import { type Camera, type Pixel, pixelsBetween } from "../view/camera";
import { findStation } from "../view/extent";
import { EditingDrag, type Pointer } from "./tool";

/** Within this many pixels of its point, a stop clicks back onto it. */
const detent = 6;
/** In pixels. The longer strides get over a stretch that is seen end on. */
const strides = [24, 6, 1.5, 0.3, 0.05, 0.01];
const mostSteps = 200;

/** Slides the stop of a station that follows a point along the rail, by changing its offset. */
export class SlideDrag extends EditingDrag {
  /** From the pointer to the stop, since the press may be on the label above it. */
  private readonly slip: Pixel = { x: 0, y: 0 };
  private distance = 0;

  constructor(
    private readonly editor: Editor,
    private readonly key: Key<"station">,
    pressedAt: Pointer,
  ) {
    super(new Gesture(editor, "Slide station"));
    const found = findStation(editor.line, key.id);
    if (found) {
      const seen = editor.camera.project(found.station.railPoint);
      this.slip = { x: seen.x - pressedAt.x, y: seen.y - pressedAt.y };
      this.distance = found.station.distance;
    }
  }

  move(pointer: Pointer): void {
    const { line, camera, snapping, units } = this.editor;
    const found = findStation(line, this.key.id);
    if (!found) {
      return;
    }
    const { curve } = found.track;
    const aim = { x: pointer.x + this.slip.x, y: pointer.y + this.slip.y };
    this.distance = slideTowards(aim, this.distance, curve, camera);

    const slid = curve.gapAlong(found.station.anchor, this.distance);
    const onPoint = Math.abs(slid) < detent * camera.pixelSizeAt(curve.positionAt(this.distance));
    const offset = onPoint ? 0 : snapping.length(Math.round(slid), pointer);
    this.note = `Offset ${units.format(offset, "cm")}`;
    this.gesture.update([set(this.key, { offset })]);
  }
}

/** Goes along the rail for as long as that gets nearer to a pixel, so that it keeps to its own pass at a crossing. */
function slideTowards(aim: Pixel, from: number, curve: Curve, camera: Camera): number {
  const gapAt = (distance: number): number => {
    const seen = camera.project(curve.positionAt(distance));
    return seen.depth > 0 ? pixelsBetween(seen, aim) : Number.POSITIVE_INFINITY;
  };

  let best = from;
  for (const pixels of strides) {
    for (let step = 0; step < mostSteps; step++) {
      const stride = pixels * camera.pixelSizeAt(curve.positionAt(best));
      const next = gapAt(best + stride) < gapAt(best - stride) ? best + stride : best - stride;
      if (gapAt(next) >= gapAt(best)) {
        break;
      }
      best = curve.normalize(next);
    }
  }
  return best;
}
