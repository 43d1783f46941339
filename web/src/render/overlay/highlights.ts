import { isKind, type Key, type Kind } from "../../core/document/key";
import type { Vec3 } from "../../core/document/records.generated";
import { clamp } from "../../core/math/clamp";
import { itemAt } from "../../core/math/list";
import { cornersOf, type UprightBox } from "../../core/math/oriented-box";
import type { Curve } from "../../core/spline/curve";
import { cornersOfBackdrop } from "../../editor/level/backdrop-transform";
import type { Editor } from "../../editor/state/editor";
import { boxesOfWagons, boxOf } from "../../editor/view/record-bounds";
import { ink, type Pen, type Stroke } from "./pen";
import { drawNote } from "./tag";

const mostOutlined = 200;
const outlinedKinds = new Set<Kind>(["track", "train", "block", "backdrop", "crate"]);

/** Outlines what is selected and has no handle of its own. */
export function drawHighlights(pen: Pen, editor: Editor): void {
  outline(pen, editor, editor.selection.keys.value, ink.accent, ink.light);
}

export function outline(pen: Pen, editor: Editor, keys: readonly Key[], color: string, railColor = color): void {
  const bodies = keys.filter(({ kind }) => outlinedKinds.has(kind));
  for (const key of bodies.slice(0, mostOutlined)) {
    for (const box of boxesOf(key, editor)) {
      drawBox(pen, cornersOf(box), { color });
    }
    const backdrop = isKind(key, "backdrop") ? editor.find(key) : undefined;
    if (backdrop) {
      drawBox(pen, cornersOfBackdrop(backdrop, editor.level.assets), { color });
    }
    const curve = key.kind === "track" ? editor.line.track(key.id)?.curve : undefined;
    if (curve) {
      pen.line(stretchOfRail(curve, 0, curve.length), { color: railColor, width: 1.5 });
    }
  }
}

/** A flat view cannot look round the level, so the rail being worked on shows through it. */
export function drawRailThroughLevel(pen: Pen, { activeTrack, camera, layout }: Editor): void {
  const hasLevel = layout.blocks.length + layout.backdrops.length > 0;
  if (activeTrack && hasLevel && camera.viewpoint.orthographic) {
    const { curve } = activeTrack;
    pen.line(stretchOfRail(curve, 0, curve.length), { color: ink.light, width: 1.5, dash: [6, 4] });
  }
}

/** An empty box where a backdrop would be if its file had loaded. */
export function drawPlaceholders(pen: Pen, { layout, level }: Editor): void {
  for (const backdrop of layout.backdrops) {
    const pixel = level.assets.statusOf(backdrop.asset).stage === "failed" && pen.see(backdrop.position);
    if (pixel) {
      drawBox(pen, cornersOfBackdrop(backdrop, level.assets), { color: ink.light, dash: [5, 4] });
      drawNote(pen, pixel, [{ text: `${backdrop.name} cannot be shown`, color: ink.text }]);
    }
  }
}

/** Positions along a rail, close enough together to draw it by. `mostSteps` saves work on what looks small. */
export function stretchOfRail(curve: Curve, from: number, length: number, mostSteps = 1500): Vec3[] {
  const share = curve.length > 0 ? length / curve.length : 0;
  const forShape = clamp(share * curve.segments.length * 16, 16, 1500);
  const steps = Math.ceil(clamp(mostSteps, 1, forShape));
  return Array.from({ length: steps + 1 }, (_, i) => curve.positionAt(from + (length * i) / steps));
}

function boxesOf(key: Key, editor: Editor): UprightBox[] {
  const box = boxOf(key, editor.layout);
  if (box) {
    return [box];
  }
  const live = key.kind === "train" ? editor.trains.find(key.id) : undefined;
  return live ? boxesOfWagons(live) : [];
}

export function drawBox(pen: Pen, corners: readonly Vec3[], paint: Stroke): void {
  const strokes = [[0, 1, 2, 3, 0, 4, 5, 6, 7, 4], ...[1, 2, 3].map((corner) => [corner, corner + 4])];
  for (const stroke of strokes) {
    const positions = stroke.map((corner) => itemAt(corners, corner));
    pen.line(positions, paint);
  }
}
