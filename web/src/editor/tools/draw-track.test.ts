import { describe, expect, test } from "vitest";
import { keyOf, pointKey } from "../../core/document/key";
import { create } from "../../core/document/op";
import { layoutThrough } from "../../sync/testing/fake-server";
import { bend, Desk, deskWith, expectNear } from "../testing/test-editor";

function drawn() {
  const desk = new Desk(layoutThrough([])).press("P");
  for (const spot of bend) {
    desk.click(spot);
  }
  return desk;
}

describe("drawing a track", () => {
  test("puts a point 10 m up at each click, and gives the first track a train", () => {
    const desk = drawn().press("Enter");
    for (const [i, spot] of bend.entries()) {
      expectNear(desk.positions[i], spot);
    }
    expect(desk.saved.tracks[0]).toMatchObject({ smoothing: "centripetal", closed: false });
    expect(desk.saved.trains).toMatchObject([{ track: desk.saved.tracks[0].id, config: "c" }]);
    expect(desk.steps).toEqual(["Start track", "Add point", "Add point"]);
    expect(desk.tools.current.value).toBe("move");
  });

  test("a click on the first point closes it", () => {
    const desk = drawn().click(bend[0]);
    expect(desk.saved.tracks[0].closed).toBe(true);
    expect(desk.points).toHaveLength(3);
  });

  test("a double click ends it with one point there", () => {
    const desk = drawn().doubleClick([9000, -5000, 1000]);
    expect(desk.points).toHaveLength(4);
    expect(desk.tools.current.value).toBe("move");
  });

  test("goes on from a selected end, at its height", () => {
    const high = bend.map(([x, y]) => [x, y, 2500]);
    const desk = new Desk(layoutThrough(high)).select("p0").press("P").click([-9000, -2000, 2500]);
    expect(desk.saved.tracks).toHaveLength(1);
    expectNear(desk.positions[0], [-9000, -2000, 2500]);
  });

  test("goes into a track whose points were all deleted, where its train is waiting", () => {
    const desk = drawn().press("Enter").press("Ctrl+A").press("Delete").select();
    expect(desk.points).toEqual([]);

    desk.press("P").click(bend[0]).click(bend[2]).press("Enter");
    expect(desk.saved.tracks).toHaveLength(1);
    expect(desk.points).toHaveLength(2);
    expect(desk.saved.trains).toMatchObject([{ track: desk.saved.tracks[0].id }]);
  });

  test("gives a train to a new track if the only other train has no rail", () => {
    const desk = deskWith({ train: { a: { track: "t", config: "c", wagons: [] } } }, { positions: [[0, -4000, 1000]] });
    const { tracks, trains } = desk.press("P").click(bend[0]).click(bend[1]).saved;
    expect(trains.map(({ track }) => track)).toEqual(tracks.map(({ id }) => id));
  });

  test("does not bring back a train that was deleted, and leaving the tool is no edit", () => {
    const desk = drawn().press("Enter");
    desk.select(keyOf("train", desk.saved.trains[0].id)).press("Delete");
    const end = pointKey(desk.saved.tracks[0].id, desk.points[2].id);
    const steps = desk.steps;

    expect(desk.select(end).press("P").press("Escape").steps).toEqual(steps);
    expect(desk.select(end).press("P").click([9000, -5000, 1000]).press("Enter").saved.trains).toEqual([]);
  });

  test("above a surface, a double click ends it with one point there", () => {
    const desk = new Desk(layoutThrough([]));
    desk.tools.draw.chosenMode.value = "surface";
    desk.press("P").click([-6000, 0, 0]).doubleClick([0, 2000, 0]);
    expect(desk.points).toHaveLength(2);
    expect(desk.tools.current.value).toBe("move");
  });

  test("is above the surface by default only in a layout that has a level", () => {
    const withLevel = deskWith({ backdrop: { level: { asset: "0".repeat(64), content: "model" } } });
    expect([withLevel, new Desk()].map(({ tools }) => tools.draw.isOnSurface)).toEqual([true, false]);
  });

  test("a click in the sky adds nothing", () => {
    const desk = new Desk(layoutThrough([])).press("P");
    desk.editor.camera.set({ pitch: -0.1 });
    expect(desk.click({ x: 600, y: 10 }).saved.tracks).toEqual([]);
  });
});

describe("placing a station", () => {
  test("puts it beside the rail, at the rail's height", () => {
    const desk = new Desk().press("S").click([0, 3500, 1000]);
    expect(desk.saved.stations).toMatchObject([{ name: "Station 1", track: "t", align: "center" }]);
    expectNear(desk.saved.stations[0].position, [0, 3500, 1000]);
  });

  test.each([
    ["right", 3500],
    ["left", -500],
  ])("on the %s gives it a platform on that side", (side, y) => {
    expect(new Desk().press("S").click([0, y, 1000]).saved.stations[0].platformSide).toBe(side);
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
    const desk = new Desk(layoutThrough(flyover)).press("7").press("S").click([0, -20, 1600]);
    const track = desk.editor.line.track("t");
    expect(desk.saved.stations).toMatchObject([{ point: "p4" }]);
    expectNear(track.curve.positionAt(track.stations[0].platform), [0, 0, 1600], 100);
  });

  test("needs a track, and says so", () => {
    const desk = new Desk(layoutThrough([])).press("S");
    expect(desk.tools.current.value).toBe("move");
    expect(desk.notices).toEqual(["Draw a track first"]);
  });
});

describe("dragging a hand-placed station", () => {
  const beside = [0, 3000, 1000];
  const byOther = [0, -4000, 1000];

  function withTwoTracks() {
    const ends = [-6000, 6000].map((x) => create(pointKey("other", `at${x}`), { position: [x, -5000, 1000] }));
    const station = create(keyOf("station", "s"), { name: "s", track: "t", position: beside });
    const train = create(keyOf("train", "a"), { name: "a", track: "t", config: "c", startStation: "s", wagons: [] });
    return new Desk(
      layoutThrough(bend, {}, [create(keyOf("track", "other"), { name: "Other" }), ...ends, station, train]),
    );
  }

  test("snaps it to another track, where its old train cannot start", () => {
    const { stations, trains } = withTwoTracks().drag(beside, byOther).saved;
    expect(stations).toMatchObject([{ track: "other", platformSide: "right" }]);
    expect(trains[0].startStation).toBeUndefined();
  });

  test("there and back leaves it as it was", () => {
    const { stations, trains } = withTwoTracks().down(beside).move(byOther).move(beside).up().saved;
    expect(stations).toMatchObject([{ track: "t", platformSide: "left" }]);
    expect(trains[0].startStation).toBe("s");
  });
});
