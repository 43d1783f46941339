import { LabelSpace } from "../../editor/labels/label-space";
import { placeMarkerLabels } from "../../editor/labels/markers";
import { placeNotes } from "../../editor/labels/notes";
import { placeStationLabels } from "../../editor/labels/stations";
import type { Editor } from "../../editor/state/editor";
import { drawDebug } from "./debug/debug";
import { drawElevationGrid } from "./elevation";
import { drawFindingLabels, drawFindings, drawFixPreview } from "./findings";
import { drawGizmo } from "./gizmo";
import { drawGrips, gripsToShow } from "./grips";
import { drawHighlights, drawPlaceholders, drawRailThroughLevel } from "./highlights";
import { drawMarkers } from "./markers";
import { drawNotes } from "./notes";
import { Pen } from "./pen";
import { drawTheirCursors, drawTheirSelections, drawTheirZones } from "./people";
import { drawActivePoints, drawPointHandles } from "./points";
import { drawPreviews, drawShaping } from "./previews";
import { drawReviewCursor } from "./review-cursor";
import { drawStationHandles } from "./stations";
import { drawRecordLabels } from "./tag";
import { drawZoneEnds, drawZones } from "./zones";

/** The flat layer over the scene: names, and in the editor, handles too. */
export class Overlay {
  private readonly pen: Pen;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly editor: Editor,
    private readonly options: { withHandles: boolean; softwareRendering: boolean },
  ) {
    // This hint keeps the canvas off the GPU, which is the quicker way where that is only emulated.
    const context = canvas.getContext("2d", { willReadFrequently: options.softwareRendering });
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

  /** A playtest gives a function that draws in place of the editor's handles and labels. */
  draw(drawInstead?: (pen: Pen, space: LabelSpace) => void): void {
    const { camera, rideCameras } = this.editor;
    this.pen.context.clearRect(0, 0, camera.width, camera.height);
    if (drawInstead) {
      drawInstead(this.pen, new LabelSpace(camera));
    } else if (this.options.withHandles && !rideCameras.riding) {
      this.drawForEditing();
    } else {
      this.drawForWatching();
    }
  }

  /** Nothing can be picked here, and no handles are in the way, so these labels are placed apart from the editor's. */
  private drawForWatching(): void {
    const { pen, editor } = this;
    const space = new LabelSpace(editor.camera);
    drawRecordLabels(pen, placeStationLabels(editor, space));
    drawMarkers(pen, placeMarkerLabels(editor, space));
    drawNotes(pen, placeNotes(editor, space));
    drawDebug(pen, editor, space);
  }

  private drawForEditing(): void {
    const { pen, editor } = this;
    const { tools } = editor;
    const labels = editor.labels.placed.value;
    const hovered = tools.target.value?.hit?.key;

    if (editor.camera.isElevationView) {
      drawElevationGrid(pen, editor);
    }
    drawRailThroughLevel(pen, editor);
    drawTheirZones(pen, editor);
    drawZones(pen, editor);
    drawFindings(pen, editor);
    drawFixPreview(pen, editor);
    drawPlaceholders(pen, editor);
    drawHighlights(pen, editor);
    drawStationHandles(pen, editor);
    drawPointHandles(pen, labels.pointHandles);

    drawRecordLabels(pen, labels.stations, hovered);
    drawNotes(pen, labels.notes);
    drawMarkers(pen, labels.markers, hovered);
    drawZoneEnds(pen, labels.zones);
    drawRecordLabels(pen, labels.zones, hovered);
    drawFindingLabels(pen, labels.findings);

    const grips = gripsToShow(editor);
    const underPoints = grips.filter(({ part }) => part === "tangent" || part === "face");
    const overPoints = grips.filter((grip) => !underPoints.includes(grip));
    drawGrips(pen, editor, underPoints);
    drawShaping(pen, editor);
    drawTheirSelections(pen, editor);
    drawActivePoints(pen, editor);
    drawGrips(pen, editor, overPoints);
    drawDebug(pen, editor, labels.space.copy());
    if (tools.tool === tools.select) {
      drawGizmo(pen, editor);
    }
    drawPreviews(pen, editor);
    drawReviewCursor(pen, editor);
    drawTheirCursors(pen, editor);
  }
}
