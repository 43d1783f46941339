import type { Vec3 } from "../../core/document/records.generated";
import { leastBy } from "../../core/math/list";
import { ledgeAlong } from "../level/resting-height";
import type { Editor } from "../state/editor";
import type { Pixel } from "../view/camera";
import { onSurface } from "./drag-constraints";

export function nearestOf({ camera }: Editor, spots: readonly (Vec3 | undefined)[]): Vec3 | undefined {
  const found = spots.filter((spot) => spot !== undefined);
  return leastBy(found, (spot) => camera.depthOf(spot));
}

/** The floor, platform, crate or ground that the pointer is on. */
export function footingAt(editor: Editor, pointer: Pixel): Vec3 | undefined {
  const { camera, level, line } = editor;
  return nearestOf(editor, [onSurface(camera, level)(pointer), ledgeAlong(line, camera.ray(pointer))]);
}
