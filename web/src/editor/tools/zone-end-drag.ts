import type { Key } from "../../core/document/key";
import { set } from "../../core/document/op";
import type { Vec3 } from "../../core/document/records.generated";
import { tidy } from "../../core/document/tidy";
import { clamp } from "../../core/math/clamp";
import type { BakedTrack } from "../../core/ride/track";
import { anchorAt } from "../shaping/anchor";
import type { Editor } from "../state/editor";
import type { Gesture } from "../state/gesture";
import { findAnchored } from "../view/anchored";
import { Bead, settled } from "./along-rail";
import { EditingDrag, type Pointer } from "./tool";

/** One end of a zone. On a loop, either distance may be past the seam. */
export interface ZoneEnd {
  readonly key: Key<"zone">;
  readonly track: BakedTrack;
  readonly distance: number;
  readonly otherEnd: number;
}

export interface ZoneEndHandle extends ZoneEnd {
  readonly part: "zone end";
  readonly position: Vec3;
}

/** A handle at each end of the selected zone, if there is just one. */
export function zoneEndHandles({ selection, line }: Editor): ZoneEndHandle[] {
  const [key] = selection.keys.value.length === 1 ? selection.ofKind("zone") : [];
  const zone = key && findAnchored(line, key);
  if (!key || !zone) {
    return [];
  }

  const { track, from, length } = zone;
  const handle = (distance: number, otherEnd: number): ZoneEndHandle => {
    return { part: "zone end", key, track, distance, otherEnd, position: track.curve.positionAt(distance) };
  };
  return [handle(from + length, from), handle(from, from + length)];
}

/** Moves one end of a zone while the other stays. Pulled past the other, it becomes the opposite end. */
export class ZoneEndDrag extends EditingDrag {
  private readonly bead: Bead;

  constructor(
    private readonly editor: Editor,
    gesture: Gesture,
    private readonly end: ZoneEnd,
    pressedAt: Pointer,
  ) {
    super(gesture);
    this.bead = new Bead(editor.camera, end.track.curve, end.distance, pressedAt);
  }

  move(pointer: Pointer): void {
    const { editor } = this;
    const { key, otherEnd } = this.end;
    const track = findAnchored(editor.line, key)?.track;
    if (track?.id !== this.end.track.id) {
      return;
    }
    const { curve } = track;
    const wanted = settled(editor, curve, this.bead.pull(curve, pointer), pointer);
    const reach = clamp(wanted - otherEnd, -curve.length, curve.length);

    const length = tidy(Math.abs(reach));
    this.note = `${editor.units.format(length, "cm", 1)} long`;
    this.gesture.update([set(key, { ...anchorAt(track, otherEnd + Math.min(reach, 0)), length })]);
  }
}
