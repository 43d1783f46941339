import { keyOf, sameKey } from "../../core/document/key";
import { distance } from "../../core/math/vec";
import type { BakedStation } from "../../core/ride/track";
import { handleOf } from "../../editor/picking/station-handle";
import type { Editor } from "../../editor/state/editor";
import type { Pixel } from "../../editor/view/camera";
import type { Label, LabelSpace } from "../../editor/view/labels";
import { ink, type Pen } from "./pen";
import { drawStem, drawTag, shortened, tagWidth, type Word } from "./tag";

const mostLabels = 40;
/** In pixels. A shorter line would be under its handle. */
const shortestLeader = 5;

interface Seen {
  readonly station: BakedStation;
  /** Its place in its track's order, from 1. */
  readonly number: number;
  readonly pixel: Pixel;
  readonly depth: number;
  readonly selected: boolean;
  readonly hovered: boolean;
}

/** The line that joins a hand-placed station to its spot on the rail, and the handle at its end. */
export function drawStationHandles(pen: Pen, editor: Editor): void {
  for (const { stations, curve } of editor.line.tracks) {
    for (const station of stations) {
      const { id, position, offset } = station.record;
      if (!position && offset === 0) {
        continue;
      }
      const key = keyOf("station", id);
      const selected = editor.selection.has(key);
      const color = selected ? ink.accent : ink.light;
      const outline = { color: ink.dark, width: 2 };

      const snapped = position && curve.shape.points.length > 0 ? curve.positionAt(station.anchor) : undefined;
      if (position && snapped && distance(position, snapped) > shortestLeader * pen.camera.pixelSizeAt(snapped)) {
        pen.line([position, snapped], { color: ink.dark, width: 3.5 });
        pen.line([position, snapped], { color, dash: [5, 4] });
        const onRail = pen.see(snapped);
        pen.discs(onRail ? [onRail] : [], 3, { fill: color, stroke: { color: ink.dark } });
      }
      const stop = position && offset !== 0 ? pen.see(station.railPoint) : undefined;
      if (stop) {
        pen.diamond(stop, 4.5, { fill: color, stroke: outline });
      }
      const handle = pen.see(handleOf(station));
      if (handle) {
        pen.diamond(handle, sameKey(editor.tools.grab.value?.hit?.key, key) ? 9 : 7, { fill: color, stroke: outline });
      }
    }
  }
}

/** Draws as many names as have room, the selected and the nearest first, and says where. */
export function drawStationLabels(pen: Pen, editor: Editor, space: LabelSpace): Label[] {
  const candidates = stationsInView(editor).sort(
    (a, b) => Number(b.selected) - Number(a.selected) || a.depth - b.depth,
  );

  const placed = candidates.slice(0, mostLabels).flatMap((seen) => {
    const words = wordsOf(seen, editor);
    const place = space.claim(seen.pixel, tagWidth(pen, words));
    return place ? [{ seen, words, place }] : [];
  });

  // Stems go under all the plates.
  for (const { seen, place } of placed) {
    drawStem(pen, seen.pixel, place);
  }
  return placed.map(({ seen, words, place }) => {
    drawTag(pen, place, words, seen.selected ? ink.accent : seen.hovered ? ink.light : undefined);
    const { station } = seen;
    return {
      ...place,
      key: keyOf("station", station.record.id),
      position: handleOf(station),
      distance: station.distance,
    };
  });
}

function stationsInView({ line, camera, selection, tools }: Editor): Seen[] {
  const hovered = tools.grab.value?.hit?.key;
  const found: Seen[] = [];
  for (const track of line.tracks) {
    for (const [i, station] of track.stations.entries()) {
      const pixel = camera.project(handleOf(station));
      if (camera.sees(pixel)) {
        const key = keyOf("station", station.record.id);
        const state = { selected: selection.has(key), hovered: sameKey(hovered, key) };
        found.push({ station, number: i + 1, pixel, depth: pixel.depth, ...state });
      }
    }
  }
  return found;
}

function wordsOf({ station, number }: Seen, { units }: Editor): Word[] {
  const { name, stop, wait } = station.record;
  return [
    { text: String(number), color: ink.accent, bold: true },
    { text: shortened(name), color: ink.text },
    { text: stop === "timed" ? units.format(wait, "s") : stop, color: ink.quiet },
  ];
}
