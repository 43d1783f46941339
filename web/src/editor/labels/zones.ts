import type { Zone } from "../../core/document/records.generated";
import { type Anchored, zonesOn } from "../../core/ride/zones-and-markers";
import type { Editor } from "../state/editor";
import type { Camera, Projected } from "../view/camera";
import { type LabelSpan, labelWidth, type RecordLabel, truncate } from "./label";
import type { LabelSpace } from "./label-space";

const maxLabels = 24;
/** In pixels. A zone that looks shorter counts as this long. */
const minSize = 12;
/** A label is anchored at the first of these fractions of its zone's length that is in view. */
const anchorFractions = [0.5, 0.35, 0.65, 0.2, 0.8, 0.05, 0.95];

export interface ZoneLabel extends RecordLabel {
  readonly zone: Anchored<Zone>;
}

/** Labels as many zones as have room, starting with the selected and then the largest on screen. */
export function placeZoneLabels(editor: Editor, space: LabelSpace): ZoneLabel[] {
  return zonesInView(editor).flatMap(({ zone, selected }) => {
    const spot = anchorOf(zone, editor.camera);
    const spans = spansOf(zone.record, selected, editor);
    const place = spot && space.claim(spot.anchor, labelWidth(spans, editor.browser.measureText), "below");
    return spot && place ? { ...place, ...spot, spans, selected, key: zone.key, zone } : [];
  });
}

function zonesInView({ line, camera, selection }: Editor) {
  const selectedIds = new Set(selection.ofKind("zone").map(({ id }) => id));
  const start: Projected = { x: 0, y: 0, depth: 0 };
  const found: { zone: Anchored<Zone>; selected: boolean; size: number }[] = [];
  for (const zone of line.tracks.flatMap(zonesOn)) {
    const size = Math.max(zone.length / camera.pixelSizeAt(zone.position), minSize);
    camera.project(zone.position, start);
    const passesTheCamera = !camera.viewpoint.orthographic && Math.abs(start.depth) < zone.length;
    if (passesTheCamera || camera.sees(start, size)) {
      found.push({ zone, size, selected: selectedIds.has(zone.key.id) });
    }
  }
  return found.sort((a, b) => Number(b.selected) - Number(a.selected) || b.size - a.size).slice(0, maxLabels);
}

function anchorOf({ track, from, length }: Anchored, camera: Camera) {
  for (const fraction of anchorFractions) {
    const distance = from + fraction * length;
    const position = track.curve.positionAt(distance);
    const anchor = camera.project(position);
    if (camera.sees(anchor)) {
      return { distance, position, anchor };
    }
  }
  return undefined;
}

function spansOf({ name, speed }: Zone, selected: boolean, { units }: Editor): LabelSpan[] {
  const limit: LabelSpan = { text: units.format(speed, "cm/s"), color: "zoneText", bold: true };
  return selected ? [limit, { text: truncate(name), color: "text" }] : [limit];
}
