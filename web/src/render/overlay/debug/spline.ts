import { add, cross, scale, sub, upAxis } from "../../../core/math/vec";
import type { Curve } from "../../../core/spline/curve";
import type { Editor } from "../../../editor/state/editor";
import type { Camera } from "../../../editor/view/camera";
import { stretchOfRail } from "../highlights";
import { type Board, debugInk } from "./board";

const color = debugInk.spline;
// In pixels.
const closestTicks = 18;
const tickReach = 5;

const ticksToALabel = 5;
/** Ticks are drawn for this many steps each way from the middle of the view. */
const mostTicks = 200;

/** The ends of each rail, where distances are clamped or wrap. */
export function debugEnds(board: Board, { line, units }: Editor): void {
  for (const { curve } of line.tracks.filter((track) => track.curve.length > 0)) {
    const ends = curve.closed ? [0] : [0, curve.length];
    for (const distance of ends) {
      drawTick(board, curve, distance, 3 * tickReach, 3);
      const wraps = () => `wraps at ${units.format(curve.length, "cm")}`;
      const clamps = () => `clamped at ${units.format(distance, "cm")}`;
      const name = curve.closed ? "Seam" : distance === 0 ? "Start" : "End";
      board.label(curve.positionAt(distance), color, name, curve.closed ? wraps : clamps);
    }
  }
}

/** Is the rail shaped the way I think? Its path, with ticks at round distances that suit the zoom. */
export function debugSpline(board: Board, { line, camera, units }: Editor): void {
  const step = tickStep(camera);
  for (const { curve } of line.tracks.filter((track) => track.curve.length > 0)) {
    const middle = Math.round(curve.nearest(camera.viewpoint.target) / step);
    const first = Math.max(middle - mostTicks, 0);
    const last = Math.min(middle + mostTicks, Math.floor(curve.length / step));
    board.pen.line(stretchOfRail(curve, 0, curve.length), { color });

    for (let tick = Math.max(first, 1); tick <= last; tick++) {
      const isLabelled = tick % ticksToALabel === 0;
      drawTick(board, curve, tick * step, isLabelled ? 2 * tickReach : tickReach, 1.5);
      if (isLabelled) {
        board.label(curve.positionAt(tick * step), color, units.format(tick * step, "cm"));
      }
    }
  }
}

/** 1 or 2 times a power of ten centimetres, so that every fifth is round too. */
function tickStep(camera: Camera): number {
  const least = Math.max(closestTicks * camera.pixelSizeAt(camera.viewpoint.target), 10);
  const power = 10 ** Math.floor(Math.log10(least));
  return power * (least <= 2 * power ? 2 : 10);
}

function drawTick({ pen }: Board, curve: Curve, distance: number, pixels: number, width: number): void {
  const spot = curve.positionAt(distance);
  if (pen.see(spot)) {
    // From the side, a level tick would point at the camera.
    const across = pen.camera.isElevationView ? upAxis : cross(upAxis, curve.headingAt(distance));
    const reach = scale(across, pixels * pen.camera.pixelSizeAt(spot));
    pen.line([sub(spot, reach), add(spot, reach)], { color, width });
  }
}
