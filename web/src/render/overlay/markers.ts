import { sameKey } from "../../core/document/key";
import { type Anchored, markersOn } from "../../core/ride/zones-and-markers";
import type { Editor } from "../../editor/state/editor";
import { type Pixel, type Projected, pixelsBetween } from "../../editor/view/camera";
import type { Label, LabelSpace, Rectangle } from "../../editor/view/labels";
import { ink, type Pen } from "./pen";
import { drawWords, shortened, tagWidth, type Word } from "./tag";

/** These are in pixels. */
const pennant = { width: 12, height: 10, pole: 20 };
const footRadius = 3;
const notch = 6;
const inset = 2;
/** A marker this close to the one before it is left out, or a distant line would be all flags. */
const crowding = 10;

const mostNamed = 24;
const mostFlags = 300;
const edge = { color: ink.dark, width: 1.5 };

interface Seen {
  readonly marker: Anchored;
  readonly foot: Projected;
  readonly selected: boolean;
}

/** Draws a flag for each marker, and says where. Names go where there is room, the selected and the nearest first. */
export function drawMarkers(pen: Pen, editor: Editor, space: LabelSpace): Label[] {
  const flags = markersInView(editor).map((seen, rank) => {
    const words: Word[] = [{ text: shortened(seen.marker.record.name), color: ink.dark }];
    const banner = rank < mostNamed ? space.claim(seen.foot, tagWidth(pen, words) + notch, "flying") : undefined;
    return { ...seen, words, banner, place: banner ?? pennantAt(seen.foot) };
  });

  const hovered = editor.tools.grab.value?.hit?.key;
  for (const { marker, foot, selected, banner, words } of flags) {
    const fill = selected ? ink.accent : sameKey(hovered, marker.key) ? ink.accentTint : ink.light;
    // Poles and bare flags have claimed no room, and must not strike through the labels that have.
    if (banner) {
      pen.beneath(() => drawPole(pen, foot, banner.y + inset));
      pen.discs([foot], footRadius, { fill, stroke: edge });
      pen.path(swallowtail(banner), { fill, stroke: edge });
      drawWords(pen, banner, words);
    } else {
      pen.beneath(() => drawPennant(pen, foot, fill));
    }
  }
  return flags.map(({ marker, place }) => ({
    ...place,
    key: marker.key,
    position: marker.position,
    distance: marker.from,
  }));
}

/** A flag with no name on it. */
export function drawPennant(pen: Pen, foot: Pixel, fill: string): void {
  const { x, y } = pennantAt(foot);
  const corners = [
    { x, y },
    { x: x + pennant.width, y: y + pennant.height / 2 },
    { x, y: y + pennant.height },
  ];
  drawPole(pen, foot, y);
  pen.path(corners, { fill, stroke: edge });
}

function drawPole(pen: Pen, foot: Pixel, top: number): void {
  pen.path([foot, { x: foot.x, y: top }], { stroke: edge });
}

function pennantAt({ x, y }: Pixel): Rectangle {
  return { x, y: y - pennant.pole, width: pennant.width, height: pennant.height };
}

function swallowtail({ x, y, width, height }: Rectangle): Pixel[] {
  const [top, bottom] = [y + inset, y + height - inset];
  return [
    { x, y: top },
    { x: x + width, y: top },
    { x: x + width - notch, y: y + height / 2 },
    { x: x + width, y: bottom },
    { x, y: bottom },
  ];
}

function markersInView({ line, camera, selection }: Editor): Seen[] {
  const selectedIds = new Set(selection.ofKind("marker").map(({ id }) => id));
  const found: Seen[] = [];
  for (const track of line.tracks) {
    const thinned = track.markers.length > mostNamed;
    let last: Pixel | undefined;
    for (const marker of markersOn(track)) {
      const foot = camera.project(marker.position);
      const selected = selectedIds.has(marker.key.id);
      const crowded = thinned && last && pixelsBetween(foot, last) < crowding;
      if (camera.sees(foot) && (selected || !crowded)) {
        found.push({ marker, foot, selected });
        last = foot;
      }
    }
  }
  return found
    .sort((a, b) => Number(b.selected) - Number(a.selected) || a.foot.depth - b.foot.depth)
    .slice(0, mostFlags);
}
