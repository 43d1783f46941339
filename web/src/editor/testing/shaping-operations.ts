// Every way in which a designer can reshape a track, done through the editor's own actions and tools.

import { keyOf, pointKey } from "../../core/document/key";
import { set } from "../../core/document/op";
import { add, scale } from "../../core/math/vec";
import { clipboardActions } from "../actions/clipboard";
import { editActions } from "../actions/edit";
import { shapeActions } from "../actions/shape";
import { stationActions } from "../actions/stations";
import { Gesture } from "../edits/gesture";
import { movablesOf } from "../edits/movable";
import { insertPoint } from "../edits/new-points";
import { tangentHandles } from "../picking/tangent-handles";
import { setClosed } from "../shaping/close-and-open-loop";
import { setSegment } from "../shaping/segment-length-and-grade";
import { ExtendDrag } from "../tools/extend-drag";
import { MoveDrag } from "../tools/move-drag";
import { RotateDrag } from "../tools/rotate-drag";
import { ScaleDrag } from "../tools/scale-drag";
import { TangentDrag } from "../tools/tangent-drag";
import { TestEditor } from "./test-editor";
import { smoothings } from "./test-tracks";

const main = keyOf("track", "t");

/** A test editor with the tracks "t" and "spur", and a drawn choice of where on "t" to work and by how much. */
export class ShapingTestEditor extends TestEditor {
  constructor(layout, { pick, share, atStart, pull }) {
    super(layout);
    Object.assign(this, { pick, share, atStart, pull });
    this.track = this.editor.line.track("t");

    const { points } = this.track.record;
    this.index = pick % points.length;
    this.point = pointKey("t", points[this.index].id);
    this.end = pointKey("t", points.at(atStart ? 0 : -1).id);
    this.other = pointKey("t", points[Math.floor(share * points.length)].id);
    this.spurEnd = pointKey("spur", pick % 2 ? "q0" : "q2");
    this.stations = layout.stations.map(({ id }) => keyOf("station", id));
    this.editor.camera.set({ target: points[this.index].position });
  }

  /** Fills in the form that an action has opened. */
  applyForm() {
    this.tools.shapeForm.radius.value = Math.round(300 + 2000 * this.share);
    this.tools.shapeForm.risePerTurn.value = -500;
    this.tools.shapeForm.apply();
  }

  /** Swings out wide on the way, which must leave no trace. */
  pullWith(dragFor) {
    const drag = dragFor(({ x }) => scale(this.pull, x));
    for (const x of [0.001, -2, 1]) {
      drag.move({ x, y: 0 });
    }
    drag.finish();
  }

  /** Starts the drag itself, since a press on the handle might land on one of the many labels. */
  nudge(spot, dragFrom) {
    const { x, y } = this.pixel(spot);
    const drag = dragFrom({ x, y });
    drag.move({ x: x + 10 + this.pick, y: y - 40 * this.share });
    drag.finish();
  }

  useGizmo(key, name, Drag) {
    const { select } = this.select(this.point, this.other).press(key).tools;
    const handle = select.gizmo.find((part) => part.name === name);
    const movables = movablesOf(this.editor.layout, this.editor.selection.keys.value);
    // A ring that is seen edge on is not offered.
    if (handle) {
      this.nudge(this.handle(name, 0.1), (pointer) => new Drag(this.editor, movables, handle, pointer));
    }
  }

  type(key, fields) {
    this.editor.edit("Set", [set(key, fields)]);
  }

  drawOn() {
    const target = add(this.editor.find(this.end).position, [this.pull[0], this.pull[1], 0]);
    this.editor.camera.set({ target });
    this.select(this.end).press("P").click(target);
  }
}

const { straight, arc, helix, corner, evenGrade, drop, close, open, reverse, grind, split, join } = shapeActions;
const { cut, copy, paste, pasteInPlace, duplicate } = clipboardActions;

/** Names an operation after its action. */
function by({ label }, selection, afterwards = () => {}) {
  return { [label]: (app) => afterwards(app.select(...selection(app)).do(label)) };
}

const applyForm = (app) => app.applyForm();

export const shapingOperations = {
  ...by(straight, (app) => [app.end], applyForm),
  ...by(arc, (app) => [app.end], applyForm),
  ...by(helix, (app) => [app.end], applyForm),
  ...by(corner, (app) => [app.point], applyForm),
  ...by(evenGrade, (app) => [app.point, app.other]),
  ...by(drop, (app) => [app.point]),
  ...by(close, () => [main]),
  ...by(open, (app) => [app.atStart ? main : app.point]),
  ...by(reverse, () => [main]),
  ...by(grind, () => [main]),
  ...by(split, (app) => [app.point]),
  ...by(join, (app) => [app.end, app.spurEnd]),
  ...by(editActions.insertPoint, (app) => [app.point]),
  ...by(editActions.delete, (app) => [app.point, app.atStart ? app.point : app.other]),
  ...by(stationActions.pin, (app) => app.stations),
  ...by(stationActions.unpin, (app) => app.stations),
  ...by(cut, (app) => [app.point]),
  ...by(duplicate, (app) => [app.atStart ? main : app.point]),

  "Cut and paste an end": (app) => app.select(app.end).do(cut.label).do(pasteInPlace.label),
  "Copy and paste": (app) => app.select(app.point, app.other).do(copy.label).do(paste.label),
  "Draw on": (app) => app.drawOn(),
  "Insert a point": (app) => insertPoint(app.editor, app.track, app.share * app.track.curve.length, app.atStart),

  "Pull out a point": (app) => app.pullWith((offsetAt) => new ExtendDrag(app.editor, app.point, offsetAt)),
  "Drag a point": (app) => {
    const movables = movablesOf(app.editor.layout, [app.point]);
    app.pullWith((offsetAt) => new MoveDrag(new Gesture(app.editor, "Move"), movables, offsetAt));
  },
  "Drag a tangent": (app) => {
    const [handle] = tangentHandles(app.select(app.point).editor);
    return handle && app.nudge(handle.position, (pointer) => new TangentDrag(app.editor, handle, pointer));
  },
  Rotate: (app) => app.useGizmo("E", "ring 2", RotateDrag),
  Scale: (app) => app.useGizmo("R", "halo", ScaleDrag),

  "Type a position": (app) => app.type(app.point, { position: add(app.editor.find(app.point).position, app.pull) }),
  "Type a tangent": (app) => app.type(app.point, { type: "custom", leave: app.pull }),
  "Set a point's type": (app) => app.type(app.point, { type: app.atStart ? "linear" : "curve" }),
  "Set the smoothing": (app) => app.type(main, { smoothing: smoothings[app.pick % 3] }),
  "Type a segment's length": ({ editor, track, index, share }) =>
    editor.applyPlan("Set", setSegment(track, index, { length: 12_000 * share })),
  "Type a segment's grade": ({ editor, track, index, share }) =>
    editor.applyPlan("Set", setSegment(track, index, { grade: share / 4 })),
  "Tick Closed loop": ({ editor, track }) =>
    editor.applyPlan("Set", setClosed(editor.line, [main], !track.record.closed)),
};
