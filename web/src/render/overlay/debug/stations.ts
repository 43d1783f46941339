import type { Editor } from "../../../editor/state/editor";
import { type Board, debugInk } from "./board";

/** Are the stations registered in the right order? The nearest get their labels first. */
export function debugStations(board: Board, { line, camera, units }: Editor): void {
  const color = debugInk.stations;
  const stations = line.tracks.flatMap((track) => track.stations.map((station, index) => ({ ...station, index })));
  stations.sort((a, b) => camera.depthOf(a.railPoint) - camera.depthOf(b.railPoint));

  for (const { record, railPoint, distance, index } of stations) {
    if (record.position) {
      board.pen.line([record.position, railPoint], { color });
    }
    board.label(railPoint, color, `[${index}]`, () => {
      const coordinates = railPoint.map((value) => units.digits(value, "cm", 1)).join(", ");
      return `${units.format(distance, "cm")} · rail point ${coordinates}`;
    });
  }
  board.dots(
    stations.map(({ railPoint }) => railPoint),
    color,
    4.5,
  );
}
