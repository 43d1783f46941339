import { describe, expect, test } from "vitest";
import { keyOf } from "../../core/document/key";
import { entriesOf } from "../../ui/panels/outliner/entries";
import { expectNear, testEditorWith } from "../testing/test-editor";

const tower = { position: [0, 6000, 0], size: [2000, 2000, 600] };
const straight = [
  [-6000, 0, 1000],
  [0, 0, 1000],
  [6000, 0, 1000],
];
const crate = keyOf("crate", "c");
const note = keyOf("note", "n");

function closeTo(app, target) {
  app.editor.camera.set({ target, distance: 1200 });
  return app;
}

describe("a crate", () => {
  const editorWithCrate = (fields = {}) =>
    closeTo(testEditorWith({ crate: { c: { position: [0, 4000, 0], ...fields } } }), [0, 4000, 0]);

  test("is set down on the ground, on a block, and on another crate", () => {
    const app = testEditorWith({ block: { tower } }).press("Shift+B").click([4000, 6000, 0]).click([0, 6000, 600]);
    closeTo(app, [0, 6000, 600]).click([10, 6010, 660]);
    const [onGround, onBlock, stacked] = app.saved.crates.map(({ position }) => position);
    expectNear(onGround, [4000, 6000, 0]);
    expectNear(onBlock, [0, 6000, 600]);
    expectNear(stacked, [10, 6010, 660]);
    expect(app.steps).toEqual(["Add crate", "Add crate", "Add crate"]);
  });

  test("rests on a platform's deck, whether it is clicked there or dropped", () => {
    const station = { s: { track: "t", point: "p1", platformSide: "both" } };
    const app = testEditorWith({ station, crate: { c: { position: [300, 400, 700] } } }, { positions: straight });
    const deck = 1000 - app.saved.configs[0].hangOffset;
    expect(app.select(crate).press("End").saved.crates[0].position).toEqual([300, 400, deck]);

    // Seen from above, this is between the rail and the roof.
    app.editor.camera.set({ target: [0, 200, deck], distance: 3000, pitch: -Math.PI / 2 + 0.01 });
    expectNear(app.press("Shift+B").click([0, 200, deck]).saved.crates[1].position, [0, 200, deck]);
  });

  test("that snaps off the edge of a block comes to rest on the ground", () => {
    const app = closeTo(
      testEditorWith({ block: { b: { position: [0, 4000, 0], size: [180, 180, 100] } } }),
      [0, 4000, 0],
    );
    app.editor.preferences.gridStep.value = 100;
    app.press("Shift+B").click([80, 4000, 100], { ctrl: true });
    expect(app.saved.crates[0].position).toEqual([100, 4000, 0]);
  });

  test("is dragged without being selected first", () => {
    const app = editorWithCrate().drag([0, 4000, 60], [200, 4100, 60]);
    expectNear(app.saved.crates[0].position, [200, 4100, 0]);
    expect(app.steps).toEqual(["Move crate"]);
  });

  test("turns about Z only, and grows no larger than a crate may be", () => {
    const app = editorWithCrate().select(crate).press("E");
    expect(app.tools.select.gizmo.map(({ name }) => name)).toEqual(["ring 2"]);
    app.drag(app.handle("ring 2", 0.3), app.handle("ring 2", 0.5));
    expect(Math.abs(app.saved.crates[0].yaw)).toBeGreaterThan(20);

    const rim = app.press("R").handle("halo", 0);
    expect(app.drag(rim, { x: rim.x + 400, y: rim.y }).saved.crates[0].size).toBe(150);
  });

  test("is framed from close by", () => {
    const { viewpoint } = testEditorWith({ crate: { c: { position: [0, 4000, 0] } } })
      .select(crate)
      .press("F").editor.camera;
    expectNear(viewpoint.target, [0, 4000, 30]);
    expect(viewpoint.distance).toBeLessThan(2000);
  });
});

describe("a note", () => {
  test("is pinned to a wall, and asks for its text", () => {
    const app = testEditorWith({ block: { tower } });
    const side = Math.sign(app.editor.camera.eye[1] - 6000);
    const onWall = [200, 6000 + 1000 * side, 300];
    const [pinned] = app.press("Shift+K").click(onWall).saved.notes;
    expectNear(pinned.position, onWall);
    expect(app.editor.recordToName.value).toBe(pinned.id);
  });

  test("is dragged by its pin, and a double-click there asks for its text", () => {
    const app = testEditorWith({ note: { n: { position: [0, 6000, 0] } } });
    const headAt = (spot) => ({ x: app.pixel(spot).x, y: app.pixel(spot).y - 16 });
    expectNear(app.drag(headAt([0, 6000, 0]), headAt([900, 5000, 0])).saved.notes[0].position, [900, 5000, 0]);
    expect(app.doubleClick(headAt([900, 5000, 0])).editor.recordToName.value).toBe("n");
  });
});

test("crates and notes are boxed, listed, duplicated and deleted together, and a note keeps its words", () => {
  const records = { crate: { c: { position: [0, 6000, 0] } }, note: { n: { name: "Gap 3", position: [50, 6000, 0] } } };
  const app = testEditorWith(records);
  const { x, y } = app.pixel([0, 6000, 0]);
  expect(app.drag({ x: x - 40, y: y + 30 }, { x: x + 40, y: y - 30 }).selected).toEqual(["c", "n"]);
  expect(entriesOf(app.editor.line, new Map()).map(({ key }) => key)).toEqual(expect.arrayContaining([crate, note]));

  const { crates, notes } = app.press("Ctrl+D").saved;
  expect([...crates, ...notes].map(({ name }) => name)).toEqual(["c", "c 2", "Gap 3", "Gap 3"]);
  expect(app.press("Delete").saved).toMatchObject({ crates: [{ id: "c" }], notes: [{ id: "n" }] });
});

test("a track is made a grind rail by one action, and a thick one is picked anywhere on its tube", () => {
  const app = testEditorWith({}, { positions: straight, track: { grindRadius: 900 } });
  const onTube = [3000, 0, 1700];
  expect(app.click(onTube).selected).toEqual([]);

  expect(app.select("p0").do("Make it a grind rail").saved.tracks[0].grind).toBe("constant");
  expect(app.select().click(onTube).selected).toEqual(["t"]);
});
