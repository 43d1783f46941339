import type { Editor } from "../../editor/state/editor";
import { AssetLoader } from "../assets/asset-loader";
import { Viewport } from "./viewport";

/** Starts drawing in an element, or shows there why this browser cannot. The panels work either way. */
export function openViewport(element: HTMLElement, editor: Editor, withHandles: boolean): Viewport | undefined {
  try {
    const assetLoader = new AssetLoader(editor);
    return new Viewport(element, editor, assetLoader, { withHandles });
  } catch (error) {
    console.error(error);
    const textContent =
      "The 3D view needs WebGL 2. Turn on hardware acceleration in the browser's settings, and reload.";
    element.replaceChildren(Object.assign(document.createElement("p"), { className: "no-webgl", textContent }));
    return undefined;
  }
}
