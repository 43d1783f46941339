import { frameAll } from "../../editor/actions/view";
import { Editor } from "../../editor/state/editor";
import { openViewport } from "../../render/viewport/open";
import { openingAngle } from "../../render/viewport/saved-camera";
import { watch } from "../connect";

/** Shows a layout's live ride in an element, to look at and not to touch. */
export async function show(element: HTMLElement): Promise<void> {
  const id = element.dataset.layout ?? "";
  const editor = new Editor(id, watch(id));
  await editor.replica.whenLoaded();

  openViewport(element, editor, false);
  editor.camera.set(openingAngle);
  new ResizeObserver(() => frameAll(editor)).observe(element);
}
