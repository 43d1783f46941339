import { keyOf } from "../../core/document/key";
import type { Station } from "../../core/document/records.generated";
import type { Editor } from "../state/editor";
import { stationHandlePosition } from "../view/record-bounds";
import { type LabelSpan, labelWidth, type RecordLabel, truncate } from "./label";
import type { LabelSpace } from "./label-space";

const maxLabels = 40;

/** Labels as many stations as have room, starting with the selected and then the nearest. */
export function placeStationLabels(editor: Editor, space: LabelSpace): RecordLabel[] {
  const candidates = stationsInView(editor)
    .sort((a, b) => Number(b.selected) - Number(a.selected) || a.anchor.depth - b.anchor.depth)
    .slice(0, maxLabels);

  return candidates.flatMap(({ station, index, ...label }) => {
    const spans = spansOf(station.record, index, editor);
    const place = space.claim(label.anchor, labelWidth(spans, editor.browser.measureText));
    return place ? { ...label, ...place, spans, distance: station.distance } : [];
  });
}

function stationsInView({ line, camera, selection }: Editor) {
  return line.tracks.flatMap(({ stations }) =>
    stations.flatMap((station, index) => {
      const key = keyOf("station", station.record.id);
      const position = stationHandlePosition(station);
      const anchor = camera.project(position);
      return camera.sees(anchor) ? { station, index, key, position, anchor, selected: selection.has(key) } : [];
    }),
  );
}

function spansOf({ name, stop, wait }: Station, index: number, { units }: Editor): LabelSpan[] {
  return [
    { text: String(index + 1), color: "accent", bold: true },
    { text: truncate(name), color: "text" },
    { text: stop === "timed" ? units.format(wait, "s") : stop, color: "quiet" },
  ];
}
