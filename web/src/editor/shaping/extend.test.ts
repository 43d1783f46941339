import fc from "fast-check";
import { expect, test } from "vitest";
import { distance } from "../../core/math/vec";
import {
  anyTrack,
  hills,
  kinkAt,
  lineAfter,
  lineOf,
  maxDeviation,
  radiusAt,
  seeded,
  stepsOver,
  trackOf,
  trackThrough,
  typesOf,
} from "../testing/test-tracks";
import { extendTrack } from "./extend";
import { keepingInPlace } from "./keep-in-place";
import { measureSegment } from "./segment-length-and-grade";

const extended = (line, end, piece) => {
  const plan = extendTrack(trackOf(line), end, piece);
  return lineAfter(line, { ...plan, ops: keepingInPlace(line, plan.ops) });
};
const positionsOf = (line) => trackOf(line).record.points.map(({ position }) => position);
const lonePoint = lineOf(trackThrough([[100, 200, 300]]));

const size = fc.integer({ min: 200, max: 20_000 });
const rise = fc.integer({ min: -900, max: 900 });
const anyPiece = fc.oneof(
  fc.record({ kind: fc.constant("straight"), length: size, grade: fc.constantFrom(undefined, 0, 0.07, -0.2) }),
  fc.record({ kind: fc.constant("arc"), radius: size, angle: fc.constantFrom(-200, -7, 45, 90), rise }),
  fc.record({ kind: fc.constant("helix"), radius: size, turns: fc.constantFrom(-1.3, 2), rise }),
);

test("any piece at either end keeps the rail, meets it with no kink, and has its end selected", () => {
  const ends = fc.constantFrom("start", "end");
  const property = fc.property(anyTrack(fc.constant(false)), ends, anyPiece, (track, end, piece) => {
    const line = lineOf(track);
    const { curve, record } = trackOf(line);
    const plan = extendTrack(trackOf(line), end, piece);
    const after = trackOf(lineAfter(line, plan));

    const start = after.curve.knotDistance(after.pointIndex("p0"));
    expect(maxDeviation(curve, after.curve, (along) => start + along)).toBeLessThan(0.01);
    expect(plan.select[0].id).toBe(after.record.points.at(end === "end" ? -1 : 0).id);

    const joint = after.pointIndex(record.points.at(end === "end" ? -1 : 0).id);
    const endSegment = curve.segments.at(end === "end" ? -1 : 0);
    const hasDirection = Math.hypot(...(end === "end" ? endSegment.arrive : endSegment.leave)) > 1;
    fc.pre(hasDirection && endSegment.length > 0);
    expect(kinkAt(after.curve, joint)).toBeLessThan(1e-4);
  });
  fc.assert(property, seeded);
});

test.each([5, 90, -137, 360])("an arc of %d° is true to its radius, with steady curvature", (angle) => {
  const { curve } = trackOf(extended(lonePoint, "end", { kind: "arc", radius: 4000, angle, rise: 0 }));
  const center = [100, 200 + Math.sign(angle) * 4000, 300];

  expect(curve.length).toBeCloseTo((4000 * Math.abs(angle) * Math.PI) / 180, 1);
  for (const along of stepsOver(0, curve.length)) {
    expect(Math.abs(distance(curve.positionAt(along), center) / 4000 - 1)).toBeLessThan(1e-6);
  }
  for (const t of stepsOver(0, 1, 10)) {
    expect(Math.abs(radiusAt(curve, 0, t) / 4000 - 1)).toBeLessThan(3e-4);
  }
});

test("a helix climbs evenly by its rise in each turn", () => {
  const { curve } = trackOf(extended(lonePoint, "end", { kind: "helix", radius: 2500, turns: -2.5, rise: 700 }));
  for (const share of stepsOver(0, 1)) {
    const turned = share * 5 * Math.PI;
    const ideal = [100 + 2500 * Math.sin(turned), 200 - 2500 * (1 - Math.cos(turned)), 300 + 1750 * share];
    expect(distance(curve.positionAt(curve.length * share), ideal)).toBeLessThan(0.05);
  }
});

test("an arc from a sloping end is still a circle from above, and ends at its rise", () => {
  const slope = lineOf(
    trackThrough([
      [-5000, 0, 0],
      [0, 0, 600],
    ]),
  );
  const { curve } = trackOf(extended(slope, "end", { kind: "arc", radius: 3000, angle: 90, rise: -200 }));

  expect(distance(curve.positionAt(curve.length), [3000, 3000, 400])).toBeLessThan(1e-4);
  for (const along of stepsOver(curve.knotDistance(1), curve.length)) {
    const [x, y] = curve.positionAt(along);
    expect(Math.hypot(x, y - 3000)).toBeCloseTo(3000, 2);
  }
});

test("right, at the start, is as seen looking out from it", () => {
  const straight = lineOf(
    trackThrough([
      [0, 0, 0],
      [5000, 0, 0],
    ]),
  );
  const after = extended(straight, "start", { kind: "arc", radius: 1000, angle: 90, rise: 50 });
  expect(positionsOf(after)[0]).toEqual([-1000, -1000, 50]);
});

test("a straight eases into a new grade, and then holds it", () => {
  const after = extended(lineOf(trackThrough(hills)), "end", { kind: "straight", length: 10_000, grade: 0.06 });
  expect(distance(positionsOf(after).at(-1), hills.at(-1))).toBeCloseTo(10_000, 4);
  expect(measureSegment(trackOf(after), 7).grade).toBeCloseTo(0.06, 6);
  expect(typesOf(after).slice(-2)).toEqual(["linear", "curve"]);
});

test("straights from a lone point head along X, and need no custom point", () => {
  const piece = { kind: "straight", length: 1000 };
  const after = extended(extended(lonePoint, "end", piece), "end", piece);
  expect(positionsOf(after).at(-1)).toEqual([2100, 200, 300]);
  expect(typesOf(after)).toEqual(["linear", "linear", "curve"]);
});

test("a stop does not jump to a new helix that passes nearer to its station", () => {
  const stations = [{ id: "s", track: "t", position: [4000, 0, 550] }];
  const line = lineOf(
    trackThrough([
      [0, 0, 1000],
      [5000, 0, 1000],
    ]),
    { stations },
  );
  const after = extended(line, "end", { kind: "helix", radius: 3000, turns: 2, rise: -500 });
  expect(trackOf(after).station("s").distance).toBeCloseTo(4000, 2);
});

test.each([
  [{ kind: "straight", length: 0 }, /length/],
  [{ kind: "straight", length: 3e9 }, /edge of the world/],
  [{ kind: "arc", radius: -5, angle: 90, rise: 0 }, /radius/],
  [{ kind: "arc", radius: 500, angle: 0, rise: 0 }, /angle/],
  [{ kind: "arc", radius: 500, angle: 90, rise: Number.NaN }, /number/],
  [{ kind: "helix", radius: 500, turns: 1e9, rise: 0 }, /at most 100,000 points/],
])("%o is refused", (piece, problem) => {
  expect(extendTrack(trackOf(lonePoint), "end", piece).problem).toMatch(problem);
});

test("a loop and an empty track have no end", () => {
  const piece = { kind: "straight", length: 100 };
  expect(extendTrack(trackOf(lineOf(trackThrough(hills, { closed: true }))), "end", piece).problem).toMatch(/loop/);
  expect(extendTrack(trackOf(lineOf(trackThrough([]))), "end", piece).problem).toMatch(/point/);
});
