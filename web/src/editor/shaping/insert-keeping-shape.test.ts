import fc from "fast-check";
import { expect, test } from "vitest";
import {
  anyShare,
  anyTrack,
  hills,
  lineAfter,
  lineOf,
  maxDeviation,
  seeded,
  smoothings,
  trackOf,
  trackThrough,
  typesOf,
} from "../testing/test-tracks";
import { insertKeepingShape } from "./insert-keeping-shape";

const inserted = (line, distance) => lineAfter(line, insertKeepingShape(trackOf(line), distance));

test("a new point lies at its distance and leaves the whole rail as it was", () => {
  const property = fc.property(anyTrack(), anyShare, (track, share) => {
    const line = lineOf(track);
    const { curve } = trackOf(line);
    const plan = insertKeepingShape(trackOf(line), curve.length * share);
    fc.pre(plan.problem !== "There is a point there already");
    const after = trackOf(lineAfter(line, plan));

    expect(maxDeviation(curve, after.curve)).toBeLessThan(0.01);
    expect(after.curve.knotDistance(after.pointIndex(plan.select[0].id))).toBeCloseTo(curve.length * share, 2);
  });
  fc.assert(property, seeded);
});

test.each(smoothings)("only the ends of the split segment and the new point become custom: %s", (smoothing) => {
  const line = lineOf(trackThrough(hills, { smoothing }));
  const after = inserted(line, trackOf(line).curve.knotDistance(2) + 3000);
  expect(typesOf(after)).toEqual(["curve", "curve", "custom", "custom", "custom", "curve", "curve"]);
});

test("a point in a polyline makes none custom", () => {
  const after = inserted(lineOf(trackThrough(hills, {}, "linear")), 12_000);
  expect(typesOf(after)).toEqual(Array(7).fill("linear"));
});

test("the new point has the roll that the rail had there", () => {
  const points = [
    { id: "a", position: [0, 0, 0], roll: 10 },
    { id: "b", position: [4000, 0, 0], roll: 42 },
  ];
  expect(trackOf(inserted(lineOf({ points }), 1000)).record.points[1].roll).toBeCloseTo(15);
});

test("order keys with no room between them are spread again", () => {
  const points = hills.map((position, i) => ({ id: `p${i}`, position, order: i * 1.5e-6 }));
  const orders = trackOf(inserted(lineOf({ points }), 500)).record.points.map(({ order }) => order);
  expect(orders).toEqual([1, 2, 3, 4, 5, 6, 7]);
});

test("it is refused on a point, and where there is no rail", () => {
  expect(insertKeepingShape(trackOf(lineOf(trackThrough(hills))), 0).problem).toMatch(/already/);
  expect(insertKeepingShape(trackOf(lineOf(trackThrough([hills[0]]))), 0).problem).toMatch(/no rail/);
});
