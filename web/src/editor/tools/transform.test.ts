import { describe, expect, test } from "vitest";
import { keyOf } from "../../core/document/key";
import { rotatedAboutZ } from "../../core/math/rotation";
import { add, length, normalize, scale } from "../../core/math/vec";
import { ringRadius } from "../picking/gizmo";
import { bendPositions, expectNear, TestEditor, testEditorWith } from "../testing/test-editor";

const [first, middle, last] = bendPositions;
/** The middle of the box round the bend. */
const center = [500, 500, 1000];
const tangent = [6500, -500, 0];
const crate = keyOf("block", "crate");

/** Takes the level ring from above, and goes round it by degrees, a little at a time. */
function turnBy(app, degrees, keys) {
  app.press("E").press("7");
  const { origin } = app.tools.select.gizmoFrame.value;
  const at = (angle) =>
    add(origin, rotatedAboutZ([ringRadius * app.editor.camera.pixelSizeAt(origin), 0, 0], 40 + angle));
  app.down(at(0), keys);
  for (const share of [0.25, 0.5, 0.75, 1]) {
    app.move(at(degrees * share), keys);
  }
  return app.up();
}

/** Pulls a part of the scale gizmo to so many times as far from its middle. */
function pull(app, name, factor, keys) {
  const from = app.press("R").handle(name, name === "halo" ? 0.4 : 1);
  const { x, y } = app.pixel(app.tools.select.gizmoFrame.value.origin);
  return app.drag(from, { x: x + (from.x - x) * factor, y: y + (from.y - y) * factor }, keys);
}

describe("rotating", () => {
  test("a group turns it about its middle, with the tangents of its custom points", () => {
    const app = new TestEditor().select("p1");
    turnBy(pull(app, "halo", 2).select("p0", "p1", "p2"), 90);
    expectNear(app.positions[0], add(center, [500, -6500, 0]));
    expectNear(app.points[1].leave, [1000, 13_000, 0]);
    expect(app.points[0].type).toBe("curve");
  });

  test("one point turns its tangents and leaves it in place", () => {
    const { position, type, arrive, leave } = turnBy(new TestEditor().select("p1"), -30).points[1];
    expect([position, type]).toEqual([middle, "custom"]);
    expectNear(arrive, rotatedAboutZ(tangent, -30));
    expectNear(leave, rotatedAboutZ(tangent, -30));
  });

  test("about the rail sets the roll alone, and the top follows the pointer", () => {
    const app = new TestEditor().select("p1").press("E").press("3");
    const { x, y } = app.pixel(middle);
    const at = (degrees) => rotatedAboutZ([0, -ringRadius, 0], degrees);
    app.drag({ x: x + at(30)[0], y: y + at(30)[1] }, { x: x + at(60)[0], y: y + at(60)[1] }, { ctrl: true });
    expect(app.points[1]).toMatchObject({ roll: 30, type: "curve", position: middle });
  });

  test("goes by the angle step with Ctrl, and past half a turn", () => {
    const app = testEditorWith({ block: { crate: { position: [0, 6000, 0], yaw: 10 } } }).select(crate);
    expect(turnBy(app, 200, { ctrl: true }).saved.blocks[0].yaw).toBe(10 + 195 - 360);
  });

  test("a backdrop keeps its pitch, and a locked one has no gizmo", () => {
    const backdrop = { free: { asset: "a", rotation: [0, 20, 5] }, fixed: { asset: "a", locked: true } };
    const app = testEditorWith({ backdrop }).select(keyOf("backdrop", "free"));
    expect(turnBy(app, 45).saved.backdrops[0].rotation).toEqual([0, 20, 50]);
    expect(app.select(keyOf("backdrop", "fixed")).tools.select.gizmo).toEqual([]);
  });
});

describe("scaling", () => {
  test("a group by the circle spreads it every way, and by a knob along one axis", () => {
    const everyWay = pull(new TestEditor().select("p0", "p1", "p2"), "halo", 1.5);
    expectNear(everyWay.positions[2], add(center, scale([6500, -1500, 0], 1.5)));
    const oneWay = pull(new TestEditor().select("p0", "p1", "p2"), "knob 0", 2);
    expect(oneWay.positions).toEqual([
      [-12_500, 0, 1000],
      [-500, 2000, 1000],
      [13_500, -1000, 1000],
    ]);
  });

  test("one point lengthens its tangents", () => {
    expectNear(pull(new TestEditor().select("p1"), "knob 0", 2).points[1].leave, scale(tangent, 2));
  });

  test("a turned block goes along its own axes, and never to nothing", () => {
    const app = testEditorWith({ block: { crate: { position: [0, 6000, 0], yaw: 30 } } }).select(crate);
    expect(pull(app, "knob 0", 2).saved.blocks[0].size).toEqual([2000, 1000, 1000]);
    expect(pull(app, "knob 2", -1).saved.blocks[0].size).toEqual([2000, 1000, 10]);
  });
});

describe("a tangent handle", () => {
  const ahead = add(middle, scale(tangent, 1 / 3));
  const to = add(middle, [1000, 1000, 0]);

  function dragged(handles, keys) {
    const app = new TestEditor().select("p1");
    app.editor.edit("Tie", [{ op: "set", ...app.editor.selection.active, fields: { handles } }]);
    const point = app.drag(ahead, to, keys).points[1];
    expectNear(point.leave, [3000, 3000, 0]);
    return point;
  }

  test("takes a mirrored one with it", () => {
    expect(dragged(null)).toMatchObject({ type: "custom", handles: "mirrored", arrive: [3000, 3000, 0] });
  });

  test("turns an aligned one, which keeps its length", () => {
    expectNear(dragged("aligned").arrive, scale(normalize([1, 1, 0]), length(tangent)));
  });

  test("leaves a broken one, and Alt breaks it", () => {
    expect(dragged("broken").arrive).toEqual(tangent);
    expect(dragged("mirrored", { alt: true })).toMatchObject({ handles: "broken", arrive: tangent });
  });

  test("snaps its heading", () => {
    const { leave } = new TestEditor().select("p1").drag(ahead, add(to, [0, 80, 0]), { ctrl: true }).points[1];
    expect(leave[0]).toBe(leave[1]);
  });

  test("is not offered where it has no say: past an end, or on a straight", () => {
    const app = new TestEditor();
    const sides = (id) => app.select(id).tools.select.selectionHandles.map(({ side }) => side);
    expect([sides("p0"), sides("p2")]).toEqual([["leave"], ["arrive"]]);
    app.editor.edit("Straighten", [{ op: "set", kind: "point", track: "t", id: "p0", fields: { type: "linear" } }]);
    expect([sides("p0"), sides("p1")]).toEqual([[], ["leave"]]);
  });
});

describe("the grid", () => {
  test("takes a dragged point while it is on, and Ctrl does the opposite", () => {
    const to = [1234, 3456, 1000];
    expect(new TestEditor().press("G").drag(middle, to).positions[1]).toEqual([1200, 3500, 1000]);
    expect(new TestEditor().drag(middle, to, { ctrl: true }).positions[1]).toEqual([1200, 3500, 1000]);
    expectNear(new TestEditor().press("G").drag(middle, to, { ctrl: true }).positions[1], to);
  });

  test("leaves alone an axis that the drag does not move along", () => {
    const app = testEditorWith({}, { positions: [first, [12.5, 2012.5, 1012.5], last] })
      .press("G")
      .select("p1");
    const { x, y } = app.handle("arrow 0");
    const [movedX, ...rest] = app.drag({ x, y }, { x: x + 50, y }).positions[1];
    expect([movedX % 100, ...rest]).toEqual([0, 2012.5, 1012.5]);
  });

  test("takes drawn points", () => {
    expect(testEditorWith({}, { positions: [] }).press("G").press("P").click([149, 251, 1000]).positions).toEqual([
      [100, 300, 1000],
    ]);
  });
});

describe("a flat view", () => {
  test.each([
    ["7", [1000, 3000, 1000]],
    ["1", [1000, 2000, 2500]],
    ["3", [0, 3000, 2500]],
  ])("on key %s drags in its own plane", (key, to) => {
    expectNear(new TestEditor().press(key).drag(middle, to).positions[1], to);
  });

  test("gives way to the perspective that there was before it", () => {
    const app = new TestEditor();
    const before = app.editor.camera.viewpoint;
    expect(app.press("7").press("1").press("5").editor.camera.viewpoint).toEqual(before);
  });
});
