import { pointAlong } from "../../core/math/ray";
import { ticksIn } from "../../editor/graphs/chart";
import type { Editor } from "../../editor/state/editor";
import type { Painter } from "./painter";
import { theme } from "./theme";

/** The fewest pixels between lines. */
const minLineSpacing = 56;
const line = { color: `${theme.dark}1c`, width: 1 };
const groundLine = { color: `${theme.dark}90`, width: 1.5 };

/** The grid of a flat view from the front or the side, where the ground's own cannot be seen. */
export function drawElevationGrid(painter: Painter, { camera, units }: Editor): void {
  const { width, height } = camera;
  const topLeft = pointAlong(camera.ray({ x: 0, y: 0 }), 0);
  const pixel = camera.pixelSizeAt(topLeft);
  const left = topLeft[0] * camera.right[0] + topLeft[1] * camera.right[1];

  for (const across of ticksIn({ min: left, max: left + width * pixel }, width / minLineSpacing)) {
    const top = { x: (across - left) / pixel, y: 0 };
    painter.path([top, { x: top.x, y: height }], { stroke: line });
  }
  for (const up of ticksIn({ min: topLeft[2] - height * pixel, max: topLeft[2] }, height / minLineSpacing)) {
    const start = { x: 0, y: (topLeft[2] - up) / pixel };
    painter.path([start, { x: width, y: start.y }], { stroke: up === 0 ? groundLine : line });
    painter.text({ x: width - 8, y: start.y - 8 }, units.format(up, "cm"), { color: theme.dark, align: "right" });
  }
}
