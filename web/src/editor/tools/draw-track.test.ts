import { describe, expect, test } from "vitest";
import { keyOf, pointKey } from "../../core/document/key";
import { create } from "../../core/document/op";
import { layoutThrough } from "../../sync/testing/fake-server";
import { bendPositions, expectNear, TestEditor, testEditorWith } from "../testing/test-editor";

function drawn() {
  const app = new TestEditor(layoutThrough([])).press("P");
  for (const spot of bendPositions) {
    app.click(spot);
  }
  return app;
}

describe("drawing a track", () => {
  test("puts a point 10 m up at each click, and gives the first track a train", () => {
    const app = drawn().press("Enter");
    for (const [i, spot] of bendPositions.entries()) {
      expectNear(app.positions[i], spot);
    }
    expect(app.saved.tracks[0]).toMatchObject({ smoothing: "centripetal", closed: false });
    expect(app.saved.trains).toMatchObject([{ track: app.saved.tracks[0].id, config: "c" }]);
    expect(app.steps).toEqual(["Start track", "Add point", "Add point"]);
    expect(app.tools.current.value).toBe("move");
  });

  test("a click on the first point closes it", () => {
    const app = drawn().click(bendPositions[0]);
    expect(app.saved.tracks[0].closed).toBe(true);
    expect(app.points).toHaveLength(3);
  });

  test("a double click ends it with one point there", () => {
    const app = drawn().doubleClick([9000, -5000, 1000]);
    expect(app.points).toHaveLength(4);
    expect(app.tools.current.value).toBe("move");
  });

  test("goes on from a selected end, at its height", () => {
    const high = bendPositions.map(([x, y]) => [x, y, 2500]);
    const app = new TestEditor(layoutThrough(high)).select("p0").press("P").click([-9000, -2000, 2500]);
    expect(app.saved.tracks).toHaveLength(1);
    expectNear(app.positions[0], [-9000, -2000, 2500]);
  });

  test("goes into a track whose points were all deleted, where its train is waiting", () => {
    const app = drawn().press("Enter").press("Ctrl+A").press("Delete").select();
    expect(app.points).toEqual([]);

    app.press("P").click(bendPositions[0]).click(bendPositions[2]).press("Enter");
    expect(app.saved.tracks).toHaveLength(1);
    expect(app.points).toHaveLength(2);
    expect(app.saved.trains).toMatchObject([{ track: app.saved.tracks[0].id }]);
  });

  test("gives a train to a new track if the only other train has no rail", () => {
    const app = testEditorWith(
      { train: { a: { track: "t", config: "c", wagons: [] } } },
      { positions: [[0, -4000, 1000]] },
    );
    const { tracks, trains } = app.press("P").click(bendPositions[0]).click(bendPositions[1]).saved;
    expect(trains.map(({ track }) => track)).toEqual(tracks.map(({ id }) => id));
  });

  test("does not bring back a train that was deleted, and leaving the tool is no edit", () => {
    const app = drawn().press("Enter");
    app.select(keyOf("train", app.saved.trains[0].id)).press("Delete");
    const end = pointKey(app.saved.tracks[0].id, app.points[2].id);
    const steps = app.steps;

    expect(app.select(end).press("P").press("Escape").steps).toEqual(steps);
    expect(app.select(end).press("P").click([9000, -5000, 1000]).press("Enter").saved.trains).toEqual([]);
  });

  test("above a surface, a double click ends it with one point there", () => {
    const app = new TestEditor(layoutThrough([]));
    app.tools.draw.chosenMode.value = "surface";
    app.press("P").click([-6000, 0, 0]).doubleClick([0, 2000, 0]);
    expect(app.points).toHaveLength(2);
    expect(app.tools.current.value).toBe("move");
  });

  test("is above the surface by default only in a layout that has a level", () => {
    const withLevel = testEditorWith({ backdrop: { level: { asset: "0".repeat(64), content: "model" } } });
    expect([withLevel, new TestEditor()].map(({ tools }) => tools.draw.isOnSurface)).toEqual([true, false]);
  });

  test("a click in the sky adds nothing", () => {
    const app = new TestEditor(layoutThrough([])).press("P");
    app.editor.camera.set({ pitch: -0.1 });
    expect(app.click({ x: 600, y: 10 }).saved.tracks).toEqual([]);
  });
});

describe("placing a station", () => {
  test("puts it beside the rail, at the rail's height", () => {
    const app = new TestEditor().press("S").click([0, 3500, 1000]);
    expect(app.saved.stations).toMatchObject([{ name: "Station 1", track: "t", align: "center" }]);
    expectNear(app.saved.stations[0].position, [0, 3500, 1000]);
  });

  test.each([
    ["right", 3500],
    ["left", -500],
  ])("on the %s gives it a platform on that side", (side, y) => {
    expect(new TestEditor().press("S").click([0, y, 1000]).saved.stations[0].platformSide).toBe(side);
  });

  test("on a rail that passes over another pins it to the pass that was clicked", () => {
    const flyover = [
      [-5000, 0, 1000],
      [5000, 0, 1000],
      [5000, 6000, 1300],
      [0, 6000, 1600],
      [0, 0, 1600],
      [0, -5000, 1600],
    ];
    const app = new TestEditor(layoutThrough(flyover)).press("7").press("S").click([0, -20, 1600]);
    const track = app.editor.line.track("t");
    expect(app.saved.stations).toMatchObject([{ point: "p4" }]);
    expectNear(track.curve.positionAt(track.stations[0].platform), [0, 0, 1600], 100);
  });

  test("needs a track, and says so", () => {
    const app = new TestEditor(layoutThrough([])).press("S");
    expect(app.tools.current.value).toBe("move");
    expect(app.notices).toEqual(["Draw a track first"]);
  });
});

describe("dragging a hand-placed station", () => {
  const beside = [0, 3000, 1000];
  const byOther = [0, -4000, 1000];

  function withTwoTracks() {
    const ends = [-6000, 6000].map((x) => create(pointKey("other", `at${x}`), { position: [x, -5000, 1000] }));
    const station = create(keyOf("station", "s"), { name: "s", track: "t", position: beside });
    const train = create(keyOf("train", "a"), { name: "a", track: "t", config: "c", startStation: "s", wagons: [] });
    return new TestEditor(
      layoutThrough(bendPositions, {}, [create(keyOf("track", "other"), { name: "Other" }), ...ends, station, train]),
    );
  }

  test("snaps it to another track, where its old train cannot start", () => {
    const { stations, trains } = withTwoTracks().drag(beside, byOther).saved;
    expect(stations).toMatchObject([{ track: "other", platformSide: "right" }]);
    expect(trains[0].startStation).toBeUndefined();
  });

  test("there and back leaves it was", () => {
    const { stations, trains } = withTwoTracks().down(beside).move(byOther).move(beside).up().saved;
    expect(stations).toMatchObject([{ track: "t", platformSide: "left" }]);
    expect(trains[0].startStation).toBe("s");
  });
});
