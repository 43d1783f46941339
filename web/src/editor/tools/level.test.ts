import { describe, expect, test } from "vitest";
import { keyOf } from "../../core/document/key";
import { imageGeometry } from "../level/assets";
import { bendPositions, expectNear, TestEditor, testEditorWith } from "../testing/test-editor";

const [first, middle, last] = bendPositions;
const tower = { position: [0, 2000, 0], size: [2000, 2000, 600] };

describe("blocks", () => {
  test("are dragged out on the ground, and stacked with a click", () => {
    const app = new TestEditor().press("B").drag([-1000, 5000, 0], [2000, 7000, 0]).click([1200, 5400, 1000]);
    const [base, top] = app.saved.blocks;
    expect(base).toMatchObject({ position: [500, 6000, 0], size: [3000, 2000, 1000] });
    expectNear(top.position, [1200, 5400, 1000]);
  });

  test("are sized by a face, while the opposite one stays", () => {
    const app = testEditorWith({ block: { b: { position: [0, 6000, 0], size: [1000, 6000, 1000], yaw: 90 } } });
    app.select(keyOf("block", "b")).drag([-3000, 6000, 500], [-5000, 6000, 500]);
    expect(app.saved.blocks[0]).toMatchObject({ position: [-1000, 6000, 0], size: [1000, 8000, 1000] });
  });
});

describe("End", () => {
  test("drops points to the clearance above what is under each", () => {
    const app = testEditorWith({ block: { tower } }).select("p0", "p1");
    app.editor.preferences.clearance.value = 150;
    expect(app.press("End").positions.map(([, , z]) => z)).toEqual([150, 750, 1000]);
    expect(app.notices).toEqual(["Dropped 2 points to 1.5 m above the surface"]);
  });

  test("misses the corner of a cylinder, and stays under a bridge", () => {
    const drum = { shape: "cylinder", position: [-5100, 900, 0], size: [2000, 2000, 600] };
    const bridge = { position: [0, 2000, 2000] };
    const silo = { ...drum, position: [7500, -1500, 0] };
    const app = testEditorWith({ block: { drum, bridge, silo } }).select("p0", "p1", "p2");
    expect(app.press("End").positions.map(([, , z]) => z)).toEqual([1000, 1000, 1600]);
  });

  test("brings a block to rest on another", () => {
    const app = testEditorWith({ block: { tower, crate: { position: [0, 2000, 4000] } } }).select(
      keyOf("block", "crate"),
    );
    expect(app.press("End").saved.blocks[1].position).toEqual([0, 2000, 600]);
  });
});

describe("drawing above the surface", () => {
  function drawing() {
    const app = testEditorWith({ block: { tower } }, { positions: [] });
    app.tools.draw.chosenMode.value = "surface";
    return app.press("P");
  }

  test("keeps the clearance over a roof and over the ground", () => {
    const app = drawing().click([0, 2000, 600]).click([5000, 0, 0]);
    expect(app.positions).toEqual([
      [0, 2000, 1600],
      [5000, 0, 1000],
    ]);
  });

  test("passes through a wall to the floor behind it", () => {
    expect(drawing().click([0, 2500, 0]).positions).toEqual([[0, 2500, 1000]]);
  });

  test("goes by what the section cut leaves", () => {
    const app = drawing().press("X");
    expect(app.editor.level.blocks.value[0].size).toEqual([2000, 2000, 300]);
    expect(app.click([0, 2000, 300]).positions).toEqual([[0, 2000, 1300]]);
  });
});

describe("the tape", () => {
  test("takes to points, and gives the distance along their rail too", () => {
    const app = new TestEditor().press("M").click(first).click(last);
    const { straight, rise, alongRail } = app.tools.measure.measurement;
    expect([straight, rise]).toEqual([Math.hypot(13_000, 1000), 0]);
    expect(alongRail).toBeCloseTo(app.editor.line.tracks[0].curve.length);
    expect(app.steps).toEqual([]);
  });

  test("is pulled by a drag, which Esc gives up", () => {
    const app = new TestEditor().press("M").drag(middle, [3000, 6000, 0]);
    const measured = { run: expect.closeTo(5000), rise: -1000 };
    expect(app.tools.measure.measurement).toMatchObject(measured);
    expect(app.down(first).move(last).press("Escape").tools.measure.measurement).toMatchObject(measured);
  });

  test("scales a plan about its first end", () => {
    const app = testEditorWith({ backdrop: { plan: { asset: "a", content: "image", scale: 10 } } });
    app.editor.level.assets.report("a", { stage: "ready", geometry: imageGeometry(800, 500) });
    app.select(keyOf("backdrop", "plan")).do("Scale by two points").click([1000, 1000, 0]).click([3000, 1000, 0]);
    app.tools.measure.calibrate(5000);
    expect(app.saved.backdrops[0]).toMatchObject({ scale: 25, position: [-1500, -1500, 0] });
  });
});

test("a click selects a backdrop where it has been turned to, unless it is locked", () => {
  const selectedAt = (spot, locked) => {
    const plan = { asset: "a", content: "image", scale: 10, position: [0, 6000, 0], rotation: [0, 0, 90], locked };
    const app = testEditorWith({ backdrop: { plan } });
    app.editor.level.assets.report("a", { stage: "ready", geometry: imageGeometry(600, 100) });
    return app.click(spot).selected;
  };
  expect(selectedAt([0, 8000, 0], false)).toEqual(["plan"]);
  expect(selectedAt([2000, 6000, 0], false)).toEqual([]);
  expect(selectedAt([0, 8000, 0], true)).toEqual([]);
});
