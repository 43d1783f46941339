import type { Editor } from "../editing/editor";
import { drawGizmo } from "./gizmo";
import { drawHighlights, drawZones } from "./highlights";
import { Pen } from "./pen";
import { drawPoints } from "./points";
import { drawPreviews } from "./previews";
import { drawStationLabels, drawStationMarkers } from "./stations";

/** The flat layer over the scene: names, and in the editor, handles too. */
export class Overlay {
  private readonly pen: Pen;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly editor: Editor,
    private readonly options: { withHandles: boolean; thrifty: boolean },
  ) {
    // This hint keeps the canvas off the GPU, which is the quicker way where that is only emulated.
    const context = canvas.getContext("2d", { willReadFrequently: options.thrifty });
    if (!context) {
      throw new Error("The browser gave no canvas to draw on");
    }
    this.pen = new Pen(context, editor.camera);
  }

  resize(width: number, height: number): void {
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    this.pen.context.scale(devicePixelRatio, devicePixelRatio);
    this.pen.context.lineJoin = "round";
  }

  draw(): void {
    const { pen, editor } = this;
    pen.context.clearRect(0, 0, editor.camera.width, editor.camera.height);
    if (!this.options.withHandles) {
      drawStationLabels(pen, editor);
      return;
    }

    drawZones(pen, editor);
    drawHighlights(pen, editor);
    drawStationMarkers(pen, editor);
    editor.labels = drawStationLabels(pen, editor);
    drawPoints(pen, editor);
    if (editor.tools.current.value === "move") {
      drawGizmo(pen, editor);
    }
    drawPreviews(pen, editor);
  }
}
