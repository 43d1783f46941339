import type { BakedTrack, RailSpan } from "../../core/ride/track";
import { findAnchored, zonesOn } from "../../core/ride/zones-and-markers";
import type { Curve } from "../../core/spline/curve";
import type { ZoneLabel } from "../../editor/labels/zones";
import type { Editor } from "../../editor/state/editor";
import type { Camera } from "../../editor/view/camera";
import type { Painter } from "./painter";
import { railPolyline } from "./rail-polyline";
import { theme } from "./theme";

/** These are in pixels. */
const bandWidth = 6;
const minGap = 3;
const endRadius = 2;

const maxHighlighted = 100;

/** A band along the rail for each speed zone. The selected ones and the one under the pointer get a light edge. */
export function drawZones(painter: Painter, editor: Editor): void {
  const { line, selection, tools } = editor;
  for (const track of line.tracks) {
    drawBands(painter, track.curve, mergedBands(track, painter.camera), theme.dark);
  }

  const hovered = tools.target.value?.hit?.key;
  const highlighted = [
    ...selection.ofKind("zone").slice(-maxHighlighted),
    ...(hovered?.kind === "zone" ? [hovered] : []),
  ];
  for (const zone of highlighted.flatMap((key) => findAnchored(line, key) ?? [])) {
    drawBands(painter, zone.track.curve, [zone], theme.light, selection.has(zone.key) ? 2.5 : 1.5);
  }
}

/** `edgeWidth` is in pixels. */
export function drawBands(
  painter: Painter,
  curve: Curve,
  spans: readonly RailSpan[],
  edge: string,
  edgeWidth = 1.5,
): void {
  const bands = spans.map((span) => railPolyline(span, curve, painter.camera));
  painter.lines(bands, [
    { color: edge, width: bandWidth + 2 * edgeWidth, round: true },
    { color: theme.zone, width: bandWidth, round: true },
  ]);
}

/** Zones that overlap on screen are merged, so that a frame's cost does not grow with the number of zones. */
function mergedBands(track: BakedTrack, camera: Camera): RailSpan[] {
  const spans: { from: number; length: number }[] = [];
  for (const { from, length, position } of zonesOn(track)) {
    const last = spans.at(-1);
    if (last && from - last.from - last.length < minGap * camera.pixelSizeAt(position)) {
      last.length = Math.max(last.length, from + length - last.from);
    } else {
      spans.push({ from, length });
    }
  }
  return spans;
}

/** Where zones meet or overlap their bands merge, so a dot at each end tells the labelled ones apart. */
export function drawZoneEnds(painter: Painter, labels: readonly ZoneLabel[]): void {
  const ends = labels.flatMap(({ zone }) => [zone.position, zone.track.curve.positionAt(zone.from + zone.length)]);
  painter.circles(painter.pixelsInView(ends), endRadius, { fill: theme.dark });
}
