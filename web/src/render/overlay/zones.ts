import { sameKey } from "../../core/document/key";
import type { Zone } from "../../core/document/records.generated";
import type { BakedTrack } from "../../core/ride/track";
import { type Anchored, findAnchored, zonesOn } from "../../core/ride/zones-and-markers";
import type { Curve } from "../../core/spline/curve";
import type { Editor } from "../../editor/state/editor";
import type { Camera, Projected } from "../../editor/view/camera";
import type { Label, LabelSpace } from "../../editor/view/labels";
import { outlineOf } from "./outline";
import { ink, type Pen } from "./pen";
import { drawStem, drawTag, shortened, tagWidth, type Word } from "./tag";

/** Some of a rail. */
interface Run {
  readonly from: number;
  length: number;
}

/** These are in pixels. */
const bandWidth = 6;
const narrowestGap = 3;
const studRadius = 2;
const shortestTagged = 12;

const mostTags = 24;
const mostSingledOut = 100;
/** The shares of a zone's length at which its tag would like to be, in turn, until one is in view. */
const tagShares = [0.5, 0.35, 0.65, 0.2, 0.8, 0.05, 0.95];

/** A band along the rail for each speed zone. The selected ones and the one under the pointer get a light edge. */
export function drawZones(pen: Pen, editor: Editor): void {
  const { line, selection, tools } = editor;
  for (const track of line.tracks) {
    drawBands(pen, track.curve, mergedRuns(track, pen.camera), ink.dark);
  }

  const hovered = tools.grab.value?.hit?.key;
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

interface Seen {
  readonly zone: Anchored<Zone>;
  readonly selected: boolean;
  /** How long it looks, in pixels. */
  readonly size: number;
}

/** Hangs its speed under as many zones as have room, the selected and the largest on screen first, and says where. */
export function drawZoneTags(pen: Pen, editor: Editor, space: LabelSpace): Label[] {
  const placed = zonesToTag(editor).flatMap(({ zone, selected }) => {
    const spot = tagSpotOf(zone, editor.camera);
    const words = wordsOf(zone.record, selected, editor);
    const place = spot && space.claim(spot.pixel, tagWidth(pen, words), "below");
    return spot && place ? [{ zone, selected, spot, words, place }] : [];
  });

  // Where zones meet or overlap their bands are one, and these studs tell them apart.
  const ends = placed.flatMap(({ zone }) => [zone.position, zone.track.curve.positionAt(zone.from + zone.length)]);
  const studs = ends.flatMap((end) => pen.see(end) ?? []);
  pen.discs(studs, studRadius, { fill: ink.dark });

  for (const { spot, place } of placed) {
    drawStem(pen, spot.pixel, place);
  }
  const hovered = editor.tools.grab.value?.hit?.key;
  return placed.map(({ zone: { key }, selected, spot, words, place }) => {
    drawTag(pen, place, words, selected ? ink.accent : sameKey(hovered, key) ? ink.light : undefined);
    return { ...place, key, position: spot.position, distance: spot.distance };
  });
}

function zonesToTag({ line, camera, selection }: Editor): Seen[] {
  const selectedIds = new Set(selection.ofKind("zone").map(({ id }) => id));
  const start: Projected = { x: 0, y: 0, depth: 0 };
  const found: Seen[] = [];
  for (const zone of line.tracks.flatMap(zonesOn)) {
    const size = Math.max(zone.length / camera.pixelSizeAt(zone.position), shortestTagged);
    camera.project(zone.position, start);
    const passesTheCamera = !camera.viewpoint.orthographic && Math.abs(start.depth) < zone.length;
    if (passesTheCamera || camera.sees(start, size)) {
      found.push({ zone, size, selected: selectedIds.has(zone.key.id) });
    }
  }
  return found.sort((a, b) => Number(b.selected) - Number(a.selected) || b.size - a.size).slice(0, mostTags);
}

function tagSpotOf({ track, from, length }: Anchored, camera: Camera) {
  for (const share of tagShares) {
    const distance = from + share * length;
    const position = track.curve.positionAt(distance);
    const pixel = camera.project(position);
    if (camera.sees(pixel)) {
      return { distance, position, pixel };
    }
  }
  return undefined;
}

function wordsOf({ name, speed }: Zone, selected: boolean, { units }: Editor): Word[] {
  const limit = { text: units.format(speed, "cm/s"), color: ink.zoneText, bold: true };
  return selected ? [limit, { text: shortened(name), color: ink.text }] : [limit];
}
