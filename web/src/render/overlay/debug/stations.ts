import type { Editor } from "../../../editor/state/editor";
import { type DebugDraw, debugColors } from "./debug-draw";

/** Labels each station with its index and its distance. The nearest are labelled first. */
export function debugStations(debugDraw: DebugDraw, { line, camera, units }: Editor): void {
  const color = debugColors.stations;
  const stations = line.tracks.flatMap((track) => track.stations.map((station, index) => ({ ...station, index })));
  stations.sort((a, b) => camera.depthOf(a.railPoint) - camera.depthOf(b.railPoint));

  for (const { record, railPoint, distance, index } of stations) {
    if (record.position) {
      debugDraw.painter.line([record.position, railPoint], { color });
    }
    debugDraw.label(railPoint, color, `[${index}]`, () => {
      const coordinates = railPoint.map((value) => units.digits(value, "cm", 1)).join(", ");
      return `${units.format(distance, "cm")} · rail point ${coordinates}`;
    });
  }
  const railPoints = stations.map(({ railPoint }) => railPoint);
  debugDraw.dots(railPoints, color, 4.5);
}
