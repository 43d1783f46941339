import { expect, test } from "vitest";
import { hills, lineAfter, lineOf, measureByPolyline, smoothings, trackOf, trackThrough } from "../testing/test-tracks";
import { measureSegment, setSegment } from "./segment-length-and-grade";

const afterSetting = (line, index, wanted) => trackOf(lineAfter(line, setSegment(trackOf(line), index, wanted)));
const shaft = lineOf(
  trackThrough([
    [0, 0, 0],
    [0, 0, 900],
  ]),
);

test("a segment is measured along the rail, and its grade over the level run", () => {
  const track = trackOf(lineOf(trackThrough(hills)));
  const { length, run } = measureByPolyline(track.curve, track.curve.knotDistance(2), track.curve.knotDistance(3));
  expect(measureSegment(track, 3).length).toBeCloseTo(length, 2);
  expect(measureSegment(track, 3).grade).toBeCloseTo(1200 / run, 6);
});

test("a segment arrives at the first point only on a loop", () => {
  expect(measureSegment(trackOf(lineOf(trackThrough(hills))), 0)).toBeUndefined();
  expect(measureSegment(trackOf(lineOf(trackThrough(hills, { closed: true }))), 0).grade).toBeLessThan(0);
});

const cases = smoothings.flatMap((smoothing) => {
  const changes = [{ length: 25_000 }, { length: 9000 }, { grade: -0.4 }, { length: 15_000, grade: 0 }];
  return changes.map((wanted) => ({ smoothing, wanted }));
});

test.each(cases)("the measure gives what was typed, and keeps what was not: %o", ({ smoothing, wanted }) => {
  for (const type of ["curve", "linear"]) {
    const line = lineOf(trackThrough(hills, { smoothing, closed: true }, type));
    for (const index of [0, 1, 3]) {
      const expected = { ...measureSegment(trackOf(line), index), ...wanted };
      const measure = measureSegment(afterSetting(line, index, wanted), index);
      expect(measure.length).toBeCloseTo(expected.length, 3);
      expect(measure.grade).toBeCloseTo(expected.grade, 7);
    }
  }
});

test("a vertical segment can be lengthened, or laid down", () => {
  expect(measureSegment(trackOf(shaft), 1).grade).toBe(Infinity);
  expect(afterSetting(shaft, 1, { length: 2000 }).record.points[1].position).toEqual([0, 0, 2000]);
  expect(afterSetting(shaft, 1, { grade: 0 }).record.points[1].position).toEqual([900, 0, 0]);
});

test("a point that lies on the one before can be given a length", () => {
  const doubled = lineOf(trackThrough([hills[0], hills[1], hills[1]], { smoothing: "centripetal" }));
  expect(measureSegment(trackOf(doubled), 2)).toEqual({ length: 0, grade: 0 });
  expect(measureSegment(afterSetting(doubled, 2, { length: 800 }), 2).length).toBeCloseTo(800, 3);
});

test("a length that long tangents rule out is refused", () => {
  const points = hills.map((position) => ({ position, type: "custom", leave: [0, 20_000, 0] }));
  expect(setSegment(trackOf(lineOf({ points })), 1, { length: 100 }).problem).toMatch(/tangents/);
  expect(setSegment(trackOf(shaft), 1, { length: -1 }).problem).toMatch(/length/);
});
