import type { Vec3 } from "../../core/document/records.generated";
import { minBy } from "../../core/math/list";
import { hitPlatformOrCrate } from "../level/resting-height";
import type { Editor } from "../state/editor";
import type { Pixel } from "../view/camera";
import { onSurface } from "./drag-constraints";

export function nearestToCamera({ camera }: Editor, spots: readonly (Vec3 | undefined)[]): Vec3 | undefined {
  const found = spots.filter((spot) => spot !== undefined);
  return minBy(found, (spot) => camera.depthOf(spot));
}

/** The floor, platform, crate or ground that the pointer is on. */
export function pickSurface(editor: Editor, pointer: Pixel): Vec3 | undefined {
  const { camera, level, line } = editor;
  return nearestToCamera(editor, [onSurface(camera, level)(pointer), hitPlatformOrCrate(line, camera.ray(pointer))]);
}
