import { frameAll } from "../editor/actions/view";
import type { Editor } from "../editor/state/editor";
import type { Viewpoint } from "../editor/view/camera";

/** Low enough to show the sky, and a little from the side, which brings one end of a long line close. */
export const openingAngle = { yaw: -1.3, pitch: -0.34 };

/** Puts the camera where this tab last had it in this layout, or else frames the line, and keeps it for a reload. */
export function restoreCamera(editor: Editor): void {
  const key = `monorail.camera.${editor.id}`;
  let saved: Viewpoint | null = null;
  try {
    saved = JSON.parse(sessionStorage.getItem(key) ?? "null") as Viewpoint | null;
    window.addEventListener("pagehide", () =>
      sessionStorage.setItem(key, JSON.stringify(editor.rideCameras.freeViewpoint)),
    );
  } catch {
    // Without storage, each visit starts from the whole line.
  }

  if (saved) {
    editor.camera.set(saved);
  } else {
    editor.camera.set(openingAngle);
    frameAll(editor);
  }
}
