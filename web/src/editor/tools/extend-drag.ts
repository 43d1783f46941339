import type { PointKey } from "../../core/document/key";
import type { Vec3 } from "../../core/document/records.generated";
import { dot } from "../../core/math/vec";
import type { BakedTrack } from "../../core/ride/track";
import { Gesture } from "../edits/gesture";
import { pointAfter } from "../edits/new-points";
import type { Editor } from "../state/editor";
import { placeOf } from "../state/selected-points";
import type { DragOffset } from "./drag-offset";
import { MoveDrag } from "./move-drag";
import { EditingDrag, type Pointer } from "./tool";

/** Pulls a new point out of another: past the end of a track, or else on the side that the drag sets off towards. */
export class ExtendDrag extends EditingDrag {
  private drag: MoveDrag | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly source: PointKey,
    private readonly offsetAt: DragOffset,
  ) {
    super(new Gesture(editor, "Add point"));
  }

  move(pointer: Pointer): void {
    this.drag ??= this.begin(pointer);
    this.drag?.move(pointer);
  }

  override cancel(): void {
    super.cancel();
    this.editor.selection.set([this.source]);
  }

  private begin(pointer: Pointer): MoveDrag | undefined {
    const { track, index } = placeOf(this.editor.line, this.source) ?? {};
    const position = this.editor.find(this.source)?.position;
    if (!track || index === undefined || !position) {
      return undefined;
    }

    const after = goesAfter(track, index, this.offsetAt(pointer));
    const { key, op } = pointAfter(track.record, after ? index : index - 1, position);
    this.gesture.update([op]);
    this.editor.selection.set([key]);
    return new MoveDrag(this.gesture, [{ key, position }], this.offsetAt);
  }
}

function goesAfter({ record, curve }: BakedTrack, index: number, pull: Vec3): boolean {
  const isLast = index === record.points.length - 1;
  if (!record.closed && (isLast || index === 0)) {
    return isLast;
  }
  return dot(curve.tangents(index).leave, pull) >= 0;
}
