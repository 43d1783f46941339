import fc from "fast-check";
import { expect, test } from "vitest";
import { bakeCurve } from "../../core/spline/bake";
import {
  anyTrack,
  hills,
  kinkAt,
  lineAfter,
  lineOf,
  maxDeviation,
  measureByPolyline,
  seeded,
  smoothings,
  stepsOver,
  trackOf,
  trackThrough,
  typesOf,
} from "../testing/test-tracks";
import { evenGrade } from "./even-grade";
import { measureSegment } from "./segment-length-and-grade";

const evened = (line, from, to) => lineAfter(line, evenGrade(trackOf(line), from, to));

function fromAbove(curve) {
  const flat = ([x, y]) => [x, y, 0];
  const points = curve.shape.points.map(({ position }, i) => {
    const { arrive, leave } = curve.tangents(i);
    return { type: "custom", position: flat(position), arrive: flat(arrive), leave: flat(leave) };
  });
  return bakeCurve({ ...curve.shape, points });
}

test.each(smoothings)("the rail climbs evenly between the points, and meets the rest smoothly: %s", (smoothing) => {
  const { curve } = trackOf(evened(lineOf(trackThrough(hills, { smoothing })), 4, 1));
  const start = curve.knotDistance(1);
  const grade = (1700 - 1400) / measureByPolyline(curve, start, curve.knotDistance(4)).run;

  for (const along of stepsOver(start, curve.knotDistance(4), 20)) {
    const ideal = 1400 + grade * measureByPolyline(curve, start, along).run;
    expect(Math.abs(curve.positionAt(along)[2] - ideal)).toBeLessThan(3);
  }
  expect(Math.max(kinkAt(curve, 1), kinkAt(curve, 4))).toBeLessThan(1e-6);
});

test("nothing changes as seen from above, and every segment has the same grade", () => {
  const property = fc.property(anyTrack(), (sparse) => {
    const line = lineOf(sparse);
    const after = trackOf(evened(line, 0, 2));

    const plan = fromAbove(trackOf(line).curve);
    expect(maxDeviation(plan, fromAbove(after.curve))).toBeLessThan(0.01);
    fc.pre(measureSegment(after, 2).length > 1);
    expect(measureSegment(after, 2).grade).toBeCloseTo(measureSegment(after, 1).grade, 6);
  });
  fc.assert(property, seeded);
});

test("a polyline stays one", () => {
  expect(typesOf(evened(lineOf(trackThrough(hills, {}, "linear")), 1, 4))).toEqual(Array(6).fill("linear"));
});

test("on a loop it runs forwards, across the seam", () => {
  const after = trackOf(evened(lineOf(trackThrough(hills, { closed: true })), 4, 1));
  const grades = [5, 0, 1].map((index) => measureSegment(after, index).grade);
  expect(Math.max(...grades) - Math.min(...grades)).toBeLessThan(1e-8);
  expect(after.record.points[3].position).toEqual(hills[3]);
});

test("it needs two points with a level run between them", () => {
  const shaft = trackOf(
    lineOf(
      trackThrough([
        [0, 0, 0],
        [0, 0, 900],
      ]),
    ),
  );
  expect(evenGrade(shaft, 0, 1).problem).toMatch(/no level run/);
  expect(evenGrade(shaft, 1, 1).problem).toMatch(/two points/);
  expect(evenGrade(shaft, 0, 2).problem).toMatch(/two points/);
});
