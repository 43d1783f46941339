import { frameAll } from "../../editor/actions/view";
import { noBrowser } from "../../editor/state/browser";
import { Editor } from "../../editor/state/editor";
import { measureText } from "../../render/overlay/measure-text";
import { openViewport } from "../../render/viewport/open";
import { watch } from "../connect";
import { openingAngle } from "../saved-camera";

/** Shows a layout's live ride in an element, to look at and not to touch. */
export async function show(element: HTMLElement): Promise<void> {
  const id = element.dataset.layout ?? "";
  const editor = new Editor(id, watch(id), { browser: { ...noBrowser, measureText } });
  await editor.replica.whenLoaded();

  openViewport(element, editor, false);
  editor.camera.set(openingAngle);
  new ResizeObserver(() => frameAll(editor)).observe(element);
}
