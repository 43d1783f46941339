import { frameAll } from "../../editor/actions/view";
import { noBrowser } from "../../editor/state/browser";
import { Editor } from "../../editor/state/editor";
import { measureText } from "../../render/overlay/measure-text";
import { openViewport } from "../../render/viewport/viewport";
import { connectReadOnly } from "../connect";
import { initialViewAngle } from "../saved-camera";

/** Shows a layout's live ride in an element, with no interaction. */
export async function showRidePreview(element: HTMLElement): Promise<void> {
  const id = element.dataset.layout ?? "";
  const editor = new Editor(id, connectReadOnly(id), { browser: { ...noBrowser, measureText } });
  await editor.replica.whenLoaded();

  openViewport(element, editor, false);
  editor.camera.set(initialViewAngle);
  new ResizeObserver(() => frameAll(editor)).observe(element);
}
