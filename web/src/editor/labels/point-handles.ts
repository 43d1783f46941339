import type { Editor } from "../state/editor";
import type { Pixel, Projected } from "../view/camera";

// In pixels.
export const pointHandleRadius = 5;
/** A handle that is closer than this to the one before it is left out, or a dense track would be all handles. */
const minSpacing = 13;

/** The pixels at which points have a handle. Labels avoid them. */
export function pointHandlesInView({ line, camera }: Editor): Pixel[] {
  const pixels: Pixel[] = [];
  const seen: Projected = { x: 0, y: 0, depth: 0 };
  for (const { record } of line.tracks) {
    let last: Pixel | undefined;
    for (const { position } of record.points) {
      camera.project(position, seen);
      const crowded = last && Math.abs(seen.x - last.x) < minSpacing && Math.abs(seen.y - last.y) < minSpacing;
      if (!crowded && camera.sees(seen, pointHandleRadius)) {
        last = { x: seen.x, y: seen.y };
        pixels.push(last);
      }
    }
  }
  return pixels;
}
