import type { Editor } from "../../editor/state/editor";
import { LabelSpace } from "../../editor/view/labels";
import { drawDebug } from "./debug/debug";
import { drawElevationGrid } from "./elevation";
import { drawFindings, drawFindingTags, drawFixPreview } from "./findings";
import { drawGizmo } from "./gizmo";
import { drawGrips, gripsToShow } from "./grips";
import { drawHighlights, drawPlaceholders, drawRailThroughLevel } from "./highlights";
import { drawMarkers } from "./markers";
import { drawNotes } from "./notes";
import { Pen } from "./pen";
import { drawTheirCursors, drawTheirSelections, drawTheirZones } from "./people";
import { drawActivePoints, drawPointHandles, handlesInView } from "./points";
import { drawPreviews, drawShaping } from "./previews";
import { drawReviewCursor } from "./review-cursor";
import { drawStationHandles, drawStationLabels } from "./stations";
import { drawZones, drawZoneTags } from "./zones";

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

  /** A playtest has no use for handles, and draws what is its own. */
  draw(drawPlay?: (pen: Pen, space: LabelSpace) => void): void {
    const { pen, editor } = this;
    pen.context.clearRect(0, 0, editor.camera.width, editor.camera.height);
    const { tools } = editor;
    const hasHandles = !drawPlay && this.options.withHandles && !editor.cameras.riding;
    const handles = hasHandles ? handlesInView(editor) : [];
    const space = new LabelSpace(editor.camera, handles);
    if (drawPlay) {
      drawPlay(pen, space);
      return;
    }
    if (!hasHandles) {
      drawStationLabels(pen, editor, space);
      drawMarkers(pen, editor, space);
      drawNotes(pen, editor, space);
      drawDebug(pen, editor, space);
      return;
    }

    if (editor.camera.seesLevelEdgeOn) {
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
    drawPointHandles(pen, handles);
    // Those that come first have the first choice of room.
    const labelled = [drawStationLabels, drawNotes, drawMarkers, drawZoneTags];
    editor.labels = labelled.flatMap((draw) => draw(pen, editor, space));
    drawFindingTags(pen, editor, space);
    const grips = gripsToShow(editor);
    const underPoints = grips.filter(({ part }) => part === "tangent" || part === "face");
    const overPoints = grips.filter((grip) => !underPoints.includes(grip));
    drawGrips(pen, editor, underPoints);
    drawShaping(pen, editor);
    drawTheirSelections(pen, editor);
    drawActivePoints(pen, editor);
    drawGrips(pen, editor, overPoints);
    drawDebug(pen, editor, space);
    if (tools.tool === tools.select) {
      drawGizmo(pen, editor);
    }
    drawPreviews(pen, editor);
    drawReviewCursor(pen, editor);
    drawTheirCursors(pen, editor);
  }
}
