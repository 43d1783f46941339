import type { BakedTrack } from "../../core/ride/track";
import { findAnchored, zonesOn } from "../../core/ride/zones-and-markers";
import type { Curve } from "../../core/spline/curve";
import type { ZoneLabel } from "../../editor/labels/zones";
import type { Editor } from "../../editor/state/editor";
import type { Camera } from "../../editor/view/camera";
import { outlineOf } from "./outline";
import { ink, type Pen } from "./pen";

/** Some of a rail. */
interface Run {
  readonly from: number;
  length: number;
}

/** These are in pixels. */
const bandWidth = 6;
const narrowestGap = 3;
const endRadius = 2;

const mostSingledOut = 100;

/** A band along the rail for each speed zone. The selected ones and the one under the pointer get a light edge. */
export function drawZones(pen: Pen, editor: Editor): void {
  const { line, selection, tools } = editor;
  for (const track of line.tracks) {
    drawBands(pen, track.curve, mergedRuns(track, pen.camera), ink.dark);
  }

  const hovered = tools.target.value?.hit?.key;
  const lit = [...selection.ofKind("zone").slice(-mostSingledOut), ...(hovered?.kind === "zone" ? [hovered] : [])];
  for (const zone of lit.flatMap((key) => findAnchored(line, key) ?? [])) {
    drawBands(pen, zone.track.curve, [zone], ink.light, selection.has(zone.key) ? 2.5 : 1.5);
  }
}

/** `edgeWidth` is in pixels. */
export function drawBands(pen: Pen, curve: Curve, runs: readonly Run[], edge: string, edgeWidth = 1.5): void {
  const bands = runs.map((run) => outlineOf(run, curve, pen.camera));
  pen.lines(bands, [
    { color: edge, width: bandWidth + 2 * edgeWidth, round: true },
    { color: ink.zone, width: bandWidth, round: true },
  ]);
}

/** Zones that overlap, or seem to, make one run. So the work of a frame grows with the rail in view, not with them. */
function mergedRuns(track: BakedTrack, camera: Camera): Run[] {
  const runs: Run[] = [];
  for (const { from, length, position } of zonesOn(track)) {
    const last = runs.at(-1);
    if (last && from - last.from - last.length < narrowestGap * camera.pixelSizeAt(position)) {
      last.length = Math.max(last.length, from + length - last.from);
    } else {
      runs.push({ from, length });
    }
  }
  return runs;
}

/** Where zones meet or overlap their bands merge, so a dot at each end tells the labelled ones apart. */
export function drawZoneEnds(pen: Pen, labels: readonly ZoneLabel[]): void {
  const ends = labels.flatMap(({ zone }) => [zone.position, zone.track.curve.positionAt(zone.from + zone.length)]);
  const pixels = ends.flatMap((end) => pen.see(end) ?? []);
  pen.discs(pixels, endRadius, { fill: ink.dark });
}
