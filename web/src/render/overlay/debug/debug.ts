import type { DebugVariable } from "../../../editor/debug/variables";
import type { LabelSpace } from "../../../editor/labels/label-space";
import type { Editor } from "../../../editor/state/editor";
import type { Pen } from "../pen";
import { Board } from "./board";
import { debugNet } from "./net";
import { debugEnds, debugSpline } from "./spline";
import { debugStations } from "./stations";
import { debugTrains, keepTrainsClear } from "./train";

/** Where labels compete for room, the earlier layer wins. */
const layers: readonly [DebugVariable, (board: Board, editor: Editor) => void][] = [
  ["Monorail.DebugNet", debugNet],
  ["Monorail.DebugTrain", debugTrains],
  ["Monorail.DebugStations", debugStations],
  ["Monorail.DebugSpline", debugEnds],
  ["Monorail.DebugSpline", debugSpline],
];

export function drawDebug(pen: Pen, editor: Editor, space: LabelSpace): void {
  const board = new Board(pen, space);
  if (editor.debug.shows("Monorail.DebugTrain") || editor.debug.shows("Monorail.DebugNet")) {
    keepTrainsClear(board, editor);
  }
  for (const [variable, draw] of layers) {
    if (editor.debug.shows(variable)) {
      draw(board, editor);
    }
  }
  board.finish();
}
