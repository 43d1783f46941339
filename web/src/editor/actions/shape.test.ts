import { describe, expect, test } from "vitest";
import { keyOf, pointKey } from "../../core/document/key";
import { add, distance } from "../../core/math/vec";
import { bend, Desk, deskWith, expectNear } from "../testing/test-editor";

const straight = [0, 5000, 10_000].map((x) => [x - 5000, 0, 1000]);
const track = keyOf("track", "t");

const curveOf = (desk) => desk.editor.line.tracks[0].curve;

describe("the shaper", () => {
  test("shows a piece, makes it on Enter, and goes on from its end", () => {
    const desk = deskWith({}, { positions: straight }).select("p2").do("Add an arc…");
    expectNear(desk.tools.shaper.preview.value.at(-1).end, [8000, 3000, 1000]);
    expect(desk.steps).toEqual([]);

    desk.press("Enter").do("Add a straight…").press("Enter").do("Add a helix…");
    desk.tools.shaper.side.value = "left";
    desk.tools.shaper.turns.value = 0.5;
    expectNear(desk.press("Enter").positions.at(-1), [14_000, 8000, 1500]);
    expect(desk.steps).toEqual(["Add arc", "Add straight", "Add helix"]);
    expect(desk.press("Escape").tools.shaper.preview.value).toEqual([]);
  });

  test("rounds a corner, or says that the radius does not fit", () => {
    const desk = deskWith(
      {},
      {
        positions: [
          [-5000, 0, 0],
          [0, 0, 0],
          [0, 5000, 0],
        ],
      },
    ).select("p1");
    desk.do("Round the corner…").tools.shaper.radius.value = 9000;
    expect(desk.tools.shaper.planned.value.largest).toBeCloseTo(5000, -1);
    expect(desk.press("Enter").steps).toEqual([]);

    desk.tools.shaper.radius.value = 2000;
    expect(curveOf(desk.press("Enter")).length).toBeCloseTo(6000 + 1000 * Math.PI, 0);
    expect(desk.tools.shaper.form.value).toBeUndefined();
  });

  test("previews a corner without the rail that stays as it is", () => {
    const far = [1, 2, 3, 4, 5, 6].map((i) => [0, i * 5000, 0]);
    const desk = deskWith({}, { positions: [[-5000, 0, 0], [0, 0, 0], ...far] }).select("p1");
    const reach = desk.do("Round the corner…").tools.shaper.preview.value.map(({ end }) => end[1]);
    expect(Math.max(...reach)).toBeGreaterThan(0);
    expect(Math.max(...reach)).toBeLessThanOrEqual(15_000);
  });

  test("follows an end that leaves the view", () => {
    const desk = deskWith({}).select("p2");
    desk.do("Add a straight…").tools.shaper.length.value = 90_000;
    expect(desk.press("Enter").editor.camera.viewpoint.target).toEqual(desk.positions.at(-1));
  });
});

test("a double click with Shift inserts a point that leaves the rail as it was", () => {
  const moved = (keys) => {
    const desk = new Desk();
    const before = curveOf(desk);
    expect(desk.doubleClick(before.positionAt(2000), keys).points).toHaveLength(4);
    return distance(curveOf(desk).positionAt(5000), before.positionAt(5000));
  };
  expect(moved({ shift: true })).toBeLessThan(0.01);
  expect(moved({})).toBeGreaterThan(10);
});

test("the grade is evened out between the outermost selected points", () => {
  const desk = deskWith(
    {},
    {
      positions: [
        [-5000, 0, 0],
        [0, 0, 900],
        [5000, 0, 1000],
      ],
    },
  );
  expectNear(desk.select("p2", "p0").do("Even out the grade").positions[1], [0, 0, 500]);
});

test("a station stays where it is while its track is reversed, split, joined, closed and opened", () => {
  const desk = deskWith({ station: { s: { track: "t", point: "p2", offset: -1500 } } });
  const stop = () => desk.editor.line.tracks.flatMap(({ stations }) => stations)[0].railPoint;
  const before = stop();

  expectNear(desk.select(track).do("Reverse the track").positions[0], bend[2]);
  expect(desk.select("p1").do("Split the track here").saved.tracks).toHaveLength(2);
  expect(desk.select(...desk.saved.tracks.map(({ id }) => keyOf("track", id))).press("J").saved.tracks).toHaveLength(1);
  expectNear(stop(), before);

  expect(desk.do("Close the loop").saved.tracks[0].closed).toBe(true);
  expect(desk.do("Open the loop").saved.tracks[0].closed).toBe(false);
  expect(desk.steps).toEqual(["Reverse track", "Split track", "Join tracks", "Close loop", "Open loop"]);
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
    const desk = deskWith({ station }, { positions: loopOver }).press("7").select(keyOf("station", "s"));
    const passes = desk.tools.select.passes.value;
    expect(passes.map(({ letter }) => letter)).toEqual(["A", "B"]);

    const pinned = desk.click(passes[1].position).saved.stations[0];
    expect([pinned.point, pinned.position]).toEqual(["p4", undefined]);
    expect(desk.editor.line.tracks[0].stations[0].distance).toBeCloseTo(passes[1].distance, 1);
  });

  test("a stop that is slid keeps to its own pass", () => {
    const desk = deskWith({ station: { s: { track: "t", point: "p4", offset: 2500 } } }, { positions: loopOver });
    const stop = () => desk.editor.line.tracks[0].stations[0].railPoint;
    desk.press("7").drag(stop(), [-600, 100, 1000]);
    expect(stop()[2]).toBeGreaterThan(1500);
  });
});

test("stations are spawned at the selected points that have none", () => {
  const desk = deskWith({ station: { s: { track: "t", point: "p0" } } }).select("p0", "p2");
  expect(desk.do("Spawn stations at the selected points").saved.stations.map(({ point }) => point)).toEqual([
    "p0",
    "p2",
  ]);
  expect(desk.notices).toEqual(["Spawned 1 station, skipped 1"]);
});

describe("the clipboard", () => {
  test("pastes a track under the pointer, at its own height", () => {
    const desk = new Desk().select(track).press("Ctrl+C").move([500, 4500, 1000]).press("Ctrl+V");
    expect(desk.saved.tracks[1].points.map(({ position }) => position)).toEqual(
      bend.map((spot) => add(spot, [0, 4000, 0])),
    );
  });

  test("carries a track, with its train and config, to the same place in another layout", () => {
    const source = deskWith({
      config: { fast: { maxSpeed: 3000 } },
      train: { a: { track: "t", config: "fast", wagons: [{}] } },
    });
    const target = deskWith({}, { positions: [] });
    target.editor.clipboard.write(source.select(track).press("Ctrl+C").editor.clipboard.text);

    expect(target.press("Ctrl+Shift+V").positions).toEqual(bend);
    expect(target.editor.line.trains[0].config.maxSpeed).toBe(3000);
  });

  test("a duplicate of one point stays in its track, and one of a config is its own", () => {
    const desk = new Desk().select(pointKey("t", "p2")).press("Ctrl+D").select(keyOf("config", "c")).press("Ctrl+D");
    expect(desk.saved.tracks.map(({ points }) => points.length)).toEqual([4]);
    expect(desk.saved.configs.map(({ name }) => name)).toEqual(["Config", "Config copy"]);
  });
});
