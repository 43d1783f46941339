import { expect, test } from "vitest";
import { keyOf } from "../../core/document/key";
import { create, set } from "../../core/document/op";
import { testEditorWithRide } from "../testing/test-ride";
import { resetLegTime, setLegTime } from "./leg-time-edit";
import { timetableRowOf } from "./timetable";

function timetable(...ops) {
  const { app } = testEditorWithRide();
  const { editor } = app;
  editor.edit("Prepare", ops);
  const entry = () => timetableRowOf(editor.review.run, 0);
  const time = () => entry().leg.arrive - entry().leg.depart;
  return { app, editor, entry, time, type: (text) => setLegTime(editor, editor.review.run, 0, text) };
}

const zone = create(keyOf("zone", "z"), {
  name: "z",
  track: "t",
  point: "p0",
  offset: 15_000,
  length: 5000,
  speed: 400,
});

test.each([
  ["45", 45],
  ["1:05,5", 65.5],
  ["2 min", 120],
  ["12", 12],
])("a leg takes the time %s, by one edit of its station's leg speed", (typed, seconds) => {
  const { app, time, type } = timetable();
  expect(type(typed)).toBeUndefined();
  expect(time()).toBeCloseTo(seconds, 2);
  expect(app.steps).toEqual(["Set leg time"]);
  expect(app.saved.stations.map(({ legSpeed }) => legSpeed !== undefined)).toEqual([false, true]);
});

test.each([
  ["no zone", []],
  ["a zone", [zone]],
  ["linear ramps", [set(keyOf("config", "c"), { accelExponent: 1, decelExponent: 1 })]],
])("with %s, a time that cannot be had gives the range, whose ends can", (_, ops) => {
  const { app, time, type } = timetable(...ops);
  const before = app.steps;
  const [, ...ends] = /^It can take from ([\d.]+) to ([\d.]+) s$/.exec(type("0.1"));
  expect(type("99999")).toBe(type("0.1"));
  expect(app.steps).toEqual(before);

  for (const end of ends) {
    expect(type(end)).toBeUndefined();
    expect(time()).toBeCloseTo(Number(end), 2);
  }
});

test("what is no time is explained", () => {
  expect(timetable().type("soon")).toBe("Needs a number");
});

test("the designer is told of the other legs that end at that station, and can go back to the cruise speed", () => {
  const middle = create(keyOf("station", "Mid"), { name: "Mid", track: "t", point: "p0", offset: 20_000 });
  const { app, editor, time, type } = timetable(middle);
  const before = time();
  type("60");
  expect(app.notices[0]).toMatch(/^West → Mid takes 60 s, at a leg speed of .* also holds on East → Mid$/);

  resetLegTime(editor, editor.review.run, 0);
  expect(time()).toBe(before);
});

test("a leg that is shorter than its ramps does not reach cruise", () => {
  expect(timetable().entry()).toMatchObject({ reachesCruise: true, topSpeed: 1500 });
  const { entry } = timetable(set(keyOf("config", "c"), { accelDistance: 30_000, startSlowingDistance: 30_000 }));
  expect(entry().reachesCruise).toBe(false);
  expect(entry().topSpeed).toBeCloseTo(1500 * Math.sqrt(entry().leg.length / 60_000));
});

test("a marker just where the head stops is listed once, for the leg that arrives", () => {
  const place = { track: "t", point: "p0", offset: 20_000 };
  const { editor } = timetable(
    create(keyOf("station", "Mid"), { name: "Mid", ...place }),
    create(keyOf("marker", "m"), { name: "Cue", ...place }),
  );
  const { run } = editor.review;
  const times = run.legs.map((_, index) => timetableRowOf(run, index).markers.map(({ time }) => time));
  expect(times).toEqual([[expect.closeTo(run.legs[0].arrive)], [], [expect.closeTo(run.legs[2].arrive)], []]);
});
