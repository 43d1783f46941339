import { expect, onTestFinished } from "vitest";
import { keyOf } from "../../core/document/key";
import { create } from "../../core/document/op";
import { distance } from "../../core/math/vec";
import { FakeServer, layoutThrough } from "../../sync/testing/fake-server";
import { perform } from "../actions/action";
import { allActions } from "../actions/action-groups";
import { runShortcut } from "../actions/shortcuts";
import { Editor } from "../state/editor";

/** Three points with no symmetry, 10 m up. */
export const bendPositions = [
  [-6000, 0, 1000],
  [0, 2000, 1000],
  [7000, -1000, 1000],
];

/** An editor with no browser, and methods that click, drag and type in it. Pointer spots are positions in the world. */
export class TestEditor {
  /** The clock of its computer, in seconds. */
  time = 0;

  /** `send` stands in for the server's uploads. */
  constructor(layout = layoutThrough(bendPositions), send = undefined) {
    this.server = new FakeServer(layout);
    this.editor = new Editor(
      "test",
      this.server.join("app", () => this.time),
      { send },
    );
    this.server.deliverAll();
    this.editor.camera.resize(1200, 800);
    onTestFinished(() => this.editor.replica.close());
  }

  get tools() {
    return this.editor.tools;
  }

  /** The layout that the server has, once all that is pending has reached it. */
  get saved() {
    this.editor.replica.outbox.flush();
    this.server.deliverAll();
    return this.server.layout;
  }

  get points() {
    return this.saved.tracks[0].points;
  }

  get positions() {
    return this.points.map(({ position }) => position);
  }

  get selected() {
    return this.editor.selection.keys.value.map(({ id }) => id);
  }

  /** The names of the undo steps so far. The server makes one of all the edits of a gesture. */
  get steps() {
    this.saved;
    const firsts = this.server.commands.filter(
      ({ gesture }, i, all) => gesture === undefined || gesture !== all[i - 1]?.gesture,
    );
    return firsts.map(({ label, type }) => label ?? type);
  }

  get notices() {
    return this.editor.notices.shown.value.map(({ text }) => text);
  }

  pixel(spot) {
    const { x, y } = Array.isArray(spot) ? this.editor.camera.project(spot) : spot;
    return { x, y };
  }

  select(...ids) {
    this.editor.selection.set(ids.map((id) => (typeof id === "string" ? { kind: "point", track: "t", id } : id)));
    return this;
  }

  down(spot, keys = {}) {
    this.tools.move({ ...this.pixel(spot), ...keys });
    this.tools.down({ ...this.pixel(spot), ...keys });
    return this;
  }

  /** Moves the pointer in a few steps, as a real one does. */
  move(spot, keys = {}) {
    const from = this.tools.pointer.value ?? this.pixel(spot);
    const to = this.pixel(spot);
    for (const share of [0.25, 0.5, 0.75, 1]) {
      this.tools.move({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share, ...keys });
    }
    return this;
  }

  up() {
    this.tools.up();
    return this;
  }

  click(spot, keys) {
    return this.down(spot, keys).up();
  }

  doubleClick(spot, keys = {}) {
    this.click(spot, keys).click(spot, keys);
    this.tools.doubleClick({ ...this.pixel(spot), ...keys });
    return this;
  }

  drag(from, to, keys) {
    return this.down(from, keys).move(to, keys).up();
  }

  /** The pixel at a share of the way along a part of the gizmo, such as "ring 2". */
  handle(name, share = 1) {
    const { outline } = this.tools.select.gizmo.find((part) => part.name === name);
    return outline[Math.round(share * (outline.length - 1))];
  }

  /** Does the action that has a label, as a button or the search would. */
  do(label) {
    perform(
      allActions.find((action) => action.label === label),
      this.editor,
    );
    return this;
  }

  press(shortcut) {
    expect(runShortcut(shortcut, this.editor), `${shortcut} means something`).toBe(true);
    return this;
  }
}

/** A test editor whose layout has the bend, and these records of each kind by id. */
export function testEditorWith(records, { positions = bendPositions, track = {}, send } = {}) {
  const ops = Object.entries(records).flatMap(([kind, byId]) =>
    Object.entries(byId).map(([id, fields]) => create(keyOf(kind, id), { name: id, ...fields })),
  );
  return new TestEditor(layoutThrough(positions, track, ops), send);
}

export function expectNear(actual, expected, tolerance = 0.05) {
  expect(distance(actual, expected), `${actual} is near ${expected}`).toBeLessThan(tolerance);
}
