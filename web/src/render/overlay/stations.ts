import { keyOf, sameKey } from "../../core/document/key";
import { distance } from "../../core/math/vec";
import { stationHandlePosition } from "../../editor/picking/station-handle";
import type { Editor } from "../../editor/state/editor";
import { ink, type Pen } from "./pen";

/** In pixels. A shorter line would be under its handle. */
const shortestLeader = 5;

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
      const handle = pen.see(stationHandlePosition(station));
      if (handle) {
        pen.diamond(handle, sameKey(editor.tools.target.value?.hit?.key, key) ? 9 : 7, {
          fill: color,
          stroke: outline,
        });
      }
    }
  }
}
