import { frameAll } from "../editor/actions/view";
import type { Editor } from "../editor/state/editor";
import type { Viewpoint } from "../editor/view/camera";

/** Low enough to show the sky, and a little from the side, which brings one end of a long line close. */
export const initialViewAngle = { yaw: -1.3, pitch: -0.34 };

/** Restores this tab's camera for this layout, or else frames the line. It saves the camera when the page closes. */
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
    editor.camera.set(initialViewAngle);
    frameAll(editor);
  }
}
