import { describe, expect, test } from "vitest";
import { bend, Desk, expectNear } from "../testing/desk";
import { layoutThrough } from "../testing/server";

function drawn() {
  const desk = new Desk(layoutThrough([])).press("P");
  for (const spot of bend) {
    desk.click(spot);
  }
  return desk;
}

describe("drawing a track", () => {
  test("puts a point 10 m up at each click, and Enter gives the first track a train", () => {
    const desk = drawn().press("Enter");
    for (const [i, spot] of bend.entries()) {
      expectNear(desk.positions[i], spot);
    }
    expect(desk.saved.tracks[0]).toMatchObject({ smoothing: "centripetal", closed: false });
    expect(desk.saved.trains).toMatchObject([{ track: desk.saved.tracks[0].id, config: "c" }]);
    expect(desk.steps).toEqual(["Start track", "Add point", "Add point", "Add train"]);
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

  test("needs a track, and says so", () => {
    const desk = new Desk(layoutThrough([])).press("S");
    expect(desk.tools.current.value).toBe("move");
    expect(desk.notices).toEqual(["Draw a track first"]);
  });
});
