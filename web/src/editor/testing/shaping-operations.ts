// Every way in which a designer can reshape a track, done through the editor's own actions and tools.

import { keyOf, pointKey } from "../../core/document/key";
import { set } from "../../core/document/op";
import { add, scale } from "../../core/math/vec";
import { clipboardActions } from "../actions/clipboard";
import { editActions } from "../actions/edit";
import { shapeActions } from "../actions/shape";
import { stationActions } from "../actions/stations";
import { Gesture } from "../edits/gesture";
import { insertPoint } from "../edits/insert-point";
import { movablesOf } from "../edits/movable";
import { tangentHandles } from "../picking/tangent-handles";
import { setClosed } from "../shaping/close-and-open-loop";
import { setSegment } from "../shaping/segment-length-and-grade";
import { ExtendDrag } from "../tools/extend-drag";
import { MoveDrag } from "../tools/move-drag";
import { RotateDrag } from "../tools/rotate-drag";
import { ScaleDrag } from "../tools/scale-drag";
import { TangentDrag } from "../tools/tangent-drag";
import { Desk } from "./test-editor";
import { smoothings } from "./test-tracks";

const main = keyOf("track", "t");

/** A desk with the tracks "t" and "spur", and a drawn choice of where on "t" to work and by how much. */
export class ShapingDesk extends Desk {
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
    this.tools.shaper.radius.value = Math.round(300 + 2000 * this.share);
    this.tools.shaper.risePerTurn.value = -500;
    this.tools.shaper.apply();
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
  return { [label]: (desk) => afterwards(desk.select(...selection(desk)).do(label)) };
}

const applyForm = (desk) => desk.applyForm();

export const shapingOperations = {
  ...by(straight, (desk) => [desk.end], applyForm),
  ...by(arc, (desk) => [desk.end], applyForm),
  ...by(helix, (desk) => [desk.end], applyForm),
  ...by(corner, (desk) => [desk.point], applyForm),
  ...by(evenGrade, (desk) => [desk.point, desk.other]),
  ...by(drop, (desk) => [desk.point]),
  ...by(close, () => [main]),
  ...by(open, (desk) => [desk.atStart ? main : desk.point]),
  ...by(reverse, () => [main]),
  ...by(grind, () => [main]),
  ...by(split, (desk) => [desk.point]),
  ...by(join, (desk) => [desk.end, desk.spurEnd]),
  ...by(editActions.insertPoint, (desk) => [desk.point]),
  ...by(editActions.delete, (desk) => [desk.point, desk.atStart ? desk.point : desk.other]),
  ...by(stationActions.pin, (desk) => desk.stations),
  ...by(stationActions.unpin, (desk) => desk.stations),
  ...by(cut, (desk) => [desk.point]),
  ...by(duplicate, (desk) => [desk.atStart ? main : desk.point]),

  "Cut and paste an end": (desk) => desk.select(desk.end).do(cut.label).do(pasteInPlace.label),
  "Copy and paste": (desk) => desk.select(desk.point, desk.other).do(copy.label).do(paste.label),
  "Draw on": (desk) => desk.drawOn(),
  "Insert a point": (desk) => insertPoint(desk.editor, desk.track, desk.share * desk.track.curve.length, desk.atStart),

  "Pull out a point": (desk) => desk.pullWith((carry) => new ExtendDrag(desk.editor, desk.point, carry)),
  "Drag a point": (desk) => {
    const movables = movablesOf(desk.editor.layout, [desk.point]);
    desk.pullWith((carry) => new MoveDrag(new Gesture(desk.editor, "Move"), movables, carry));
  },
  "Drag a tangent": (desk) => {
    const [handle] = tangentHandles(desk.select(desk.point).editor);
    return handle && desk.nudge(handle.position, (pointer) => new TangentDrag(desk.editor, handle, pointer));
  },
  Rotate: (desk) => desk.useGizmo("E", "ring 2", RotateDrag),
  Scale: (desk) => desk.useGizmo("R", "halo", ScaleDrag),

  "Type a position": (desk) =>
    desk.type(desk.point, { position: add(desk.editor.find(desk.point).position, desk.pull) }),
  "Type a tangent": (desk) => desk.type(desk.point, { type: "custom", leave: desk.pull }),
  "Set a point's type": (desk) => desk.type(desk.point, { type: desk.atStart ? "linear" : "curve" }),
  "Set the smoothing": (desk) => desk.type(main, { smoothing: smoothings[desk.pick % 3] }),
  "Type a segment's length": ({ editor, track, index, share }) =>
    editor.carryOut("Set", setSegment(track, index, { length: 12_000 * share })),
  "Type a segment's grade": ({ editor, track, index, share }) =>
    editor.carryOut("Set", setSegment(track, index, { grade: share / 4 })),
  "Tick Closed loop": ({ editor, track }) =>
    editor.carryOut("Set", setClosed(editor.line, [main], !track.record.closed)),
};
