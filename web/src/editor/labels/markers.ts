import { type Anchored, markersOn } from "../../core/ride/zones-and-markers";
import type { Editor } from "../state/editor";
import { type Pixel, type Projected, pixelsBetween } from "../view/camera";
import { type LabelSpan, labelWidth, type RecordLabel, truncate } from "./label";
import type { LabelSpace, Rectangle } from "./label-space";

// In pixels.
const smallFlag = { width: 12, height: 10, pole: 20 };
export const flagNotch = 6;
/** A marker that is closer than this to the one before it is left out, or a distant line would be all flags. */
const minSpacing = 10;

const maxNamed = 24;
const maxFlags = 300;

interface MarkerInView {
  readonly marker: Anchored;
  readonly anchor: Projected;
  readonly selected: boolean;
}

/** Gives each marker in view a flag. One that has no room for its name gets a small flag, with no spans. */
export function placeMarkerLabels(editor: Editor, space: LabelSpace): RecordLabel[] {
  return markersInView(editor).map(({ marker: { key, record, position, from }, anchor, selected }, rank) => {
    const spans: LabelSpan[] = [{ text: truncate(record.name), color: "dark" }];
    const place =
      rank < maxNamed && space.claim(anchor, labelWidth(spans, editor.browser.measureText) + flagNotch, "flag");
    const flag = place ? { ...place, spans } : { ...smallFlagAt(anchor), spans: [] };
    return { ...flag, anchor, selected, key, position, distance: from };
  });
}

export function smallFlagAt({ x, y }: Pixel): Rectangle {
  return { x, y: y - smallFlag.pole, width: smallFlag.width, height: smallFlag.height };
}

/** The selected come first, and then the nearest. */
function markersInView({ line, camera, selection }: Editor): MarkerInView[] {
  const selectedIds = new Set(selection.ofKind("marker").map(({ id }) => id));
  const found: MarkerInView[] = [];
  for (const track of line.tracks) {
    const thinned = track.markers.length > maxNamed;
    let last: Pixel | undefined;
    for (const marker of markersOn(track)) {
      const anchor = camera.project(marker.position);
      const selected = selectedIds.has(marker.key.id);
      const crowded = thinned && last && pixelsBetween(anchor, last) < minSpacing;
      if (camera.sees(anchor) && (selected || !crowded)) {
        found.push({ marker, anchor, selected });
        last = anchor;
      }
    }
  }
  return found
    .sort((a, b) => Number(b.selected) - Number(a.selected) || a.anchor.depth - b.anchor.depth)
    .slice(0, maxFlags);
}
