import { frameAll } from "./actions/view";
import { watch } from "./connect";
import { Editor } from "./editing/editor";
import { openingAngle } from "./viewport/memory";
import { openViewport } from "./viewport/open";

/** Shows a layout's live ride in an element, to look at and not to touch. */
export async function show(element: HTMLElement): Promise<void> {
  const id = element.dataset.layout ?? "";
  const editor = new Editor(id, watch(id));
  await editor.replica.whenLoaded();

  openViewport(element, editor, false);
  editor.camera.set(openingAngle);
  new ResizeObserver(() => frameAll(editor)).observe(element);
}
