import { describe, expect, test } from "vitest";
import { keyOf, pointKey } from "../../core/document/key";
import { add, distance } from "../../core/math/vec";
import { bendPositions, expectNear, TestEditor, testEditorWith } from "../testing/test-editor";

const straight = [0, 5000, 10_000].map((x) => [x - 5000, 0, 1000]);
const track = keyOf("track", "t");

const curveOf = (app) => app.editor.line.tracks[0].curve;

describe("the shaper", () => {
  test("shows a piece, makes it on Enter, and goes on from its end", () => {
    const app = testEditorWith({}, { positions: straight }).select("p2").do("Add an arc…");
    expectNear(app.tools.shapeForm.preview.value.at(-1).end, [8000, 3000, 1000]);
    expect(app.steps).toEqual([]);

    app.press("Enter").do("Add a straight…").press("Enter").do("Add a helix…");
    app.tools.shapeForm.side.value = "left";
    app.tools.shapeForm.turns.value = 0.5;
    expectNear(app.press("Enter").positions.at(-1), [14_000, 8000, 1500]);
    expect(app.steps).toEqual(["Add arc", "Add straight", "Add helix"]);
    expect(app.press("Escape").tools.shapeForm.preview.value).toEqual([]);
  });

  test("rounds a corner, or says that the radius does not fit", () => {
    const app = testEditorWith(
      {},
      {
        positions: [
          [-5000, 0, 0],
          [0, 0, 0],
          [0, 5000, 0],
        ],
      },
    ).select("p1");
    app.do("Round the corner…").tools.shapeForm.radius.value = 9000;
    expect(app.tools.shapeForm.planned.value.largest).toBeCloseTo(5000, -1);
    expect(app.press("Enter").steps).toEqual([]);

    app.tools.shapeForm.radius.value = 2000;
    expect(curveOf(app.press("Enter")).length).toBeCloseTo(6000 + 1000 * Math.PI, 0);
    expect(app.tools.shapeForm.form.value).toBeUndefined();
  });

  test("previews a corner without the rail that stays as it is", () => {
    const far = [1, 2, 3, 4, 5, 6].map((i) => [0, i * 5000, 0]);
    const app = testEditorWith({}, { positions: [[-5000, 0, 0], [0, 0, 0], ...far] }).select("p1");
    const reach = app.do("Round the corner…").tools.shapeForm.preview.value.map(({ end }) => end[1]);
    expect(Math.max(...reach)).toBeGreaterThan(0);
    expect(Math.max(...reach)).toBeLessThanOrEqual(15_000);
  });

  test("follows an end that leaves the view", () => {
    const app = testEditorWith({}).select("p2");
    app.do("Add a straight…").tools.shapeForm.length.value = 90_000;
    expect(app.press("Enter").editor.camera.viewpoint.target).toEqual(app.positions.at(-1));
  });
});

test("a double click with Shift inserts a point that leaves the rail as it was", () => {
  const moved = (keys) => {
    const app = new TestEditor();
    const before = curveOf(app);
    expect(app.doubleClick(before.positionAt(2000), keys).points).toHaveLength(4);
    return distance(curveOf(app).positionAt(5000), before.positionAt(5000));
  };
  expect(moved({ shift: true })).toBeLessThan(0.01);
  expect(moved({})).toBeGreaterThan(10);
});

test("the grade is evened out between the outermost selected points", () => {
  const app = testEditorWith(
    {},
    {
      positions: [
        [-5000, 0, 0],
        [0, 0, 900],
        [5000, 0, 1000],
      ],
    },
  );
  expectNear(app.select("p2", "p0").do("Even out the grade").positions[1], [0, 0, 500]);
});

test("a station stays where it is while its track is reversed, split, joined, closed and opened", () => {
  const app = testEditorWith({ station: { s: { track: "t", point: "p2", offset: -1500 } } });
  const stop = () => app.editor.line.tracks.flatMap(({ stations }) => stations)[0].railPoint;
  const before = stop();

  expectNear(app.select(track).do("Reverse the track").positions[0], bendPositions[2]);
  expect(app.select("p1").do("Split the track here").saved.tracks).toHaveLength(2);
  expect(app.select(...app.saved.tracks.map(({ id }) => keyOf("track", id))).press("J").saved.tracks).toHaveLength(1);
  expectNear(stop(), before);

  expect(app.do("Close the loop").saved.tracks[0].closed).toBe(true);
  expect(app.do("Open the loop").saved.tracks[0].closed).toBe(false);
  expect(app.steps).toEqual(["Reverse track", "Split track", "Join tracks", "Close loop", "Open loop"]);
});

describe("at a crossing", () => {
  const loopOver = [
    [-6000, 0, 1000],
    [0, 0, 1000],
    [4000, -2000, 1000],
    [0, -4000, 1600],
    [0, 0, 1600],
    [0, 5000, 1600],
  ];
  const station = { s: { track: "t", position: [-1200, 1200, 1250] } };

  test("a click on a pass pins the station to it", () => {
    const app = testEditorWith({ station }, { positions: loopOver }).press("7").select(keyOf("station", "s"));
    const passes = app.tools.select.passes.value;
    expect(passes.map(({ letter }) => letter)).toEqual(["A", "B"]);

    const pinned = app.click(passes[1].position).saved.stations[0];
    expect([pinned.point, pinned.position]).toEqual(["p4", undefined]);
    expect(app.editor.line.tracks[0].stations[0].distance).toBeCloseTo(passes[1].distance, 1);
  });

  test("a stop that is slid keeps to its own pass", () => {
    const app = testEditorWith({ station: { s: { track: "t", point: "p4", offset: 2500 } } }, { positions: loopOver });
    const stop = () => app.editor.line.tracks[0].stations[0].railPoint;
    app.press("7").drag(stop(), [-600, 100, 1000]);
    expect(stop()[2]).toBeGreaterThan(1500);
  });
});

test("stations are spawned at the selected points that have none", () => {
  const app = testEditorWith({ station: { s: { track: "t", point: "p0" } } }).select("p0", "p2");
  expect(app.do("Spawn stations at the selected points").saved.stations.map(({ point }) => point)).toEqual([
    "p0",
    "p2",
  ]);
  expect(app.notices).toEqual(["Spawned 1 station, skipped 1"]);
});

describe("the clipboard", () => {
  test("pastes a track under the pointer, at its own height", () => {
    const app = new TestEditor().select(track).press("Ctrl+C").move([500, 4500, 1000]).press("Ctrl+V");
    expect(app.saved.tracks[1].points.map(({ position }) => position)).toEqual(
      bendPositions.map((spot) => add(spot, [0, 4000, 0])),
    );
  });

  test("carries a track, with its train and config, to the same place in another layout", () => {
    const source = testEditorWith({
      config: { fast: { maxSpeed: 3000 } },
      train: { a: { track: "t", config: "fast", wagons: [{}] } },
    });
    const target = testEditorWith({}, { positions: [] });
    target.editor.clipboard.write(source.select(track).press("Ctrl+C").editor.clipboard.text);

    expect(target.press("Ctrl+Shift+V").positions).toEqual(bendPositions);
    expect(target.editor.line.trains[0].config.maxSpeed).toBe(3000);
  });

  test("a duplicate of one point stays in its track, and one of a config is its own", () => {
    const app = new TestEditor()
      .select(pointKey("t", "p2"))
      .press("Ctrl+D")
      .select(keyOf("config", "c"))
      .press("Ctrl+D");
    expect(app.saved.tracks.map(({ points }) => points.length)).toEqual([4]);
    expect(app.saved.configs.map(({ name }) => name)).toEqual(["Config", "Config copy"]);
  });
});
