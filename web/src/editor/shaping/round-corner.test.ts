import fc from "fast-check";
import { expect, test } from "vitest";
import { add, distance, normalize, scale, sub } from "../../core/math/vec";
import {
  anyShare,
  anyTrack,
  hills,
  kinkAt,
  lineAfter,
  lineOf,
  radiusAt,
  seeded,
  smoothings,
  stepsOver,
  trackOf,
  trackThrough,
  typesOf,
} from "../testing/test-tracks";
import { roundCorner } from "./round-corner";

const square = [
  [0, 0, 0],
  [4000, 0, 0],
  [4000, 4000, 0],
  [0, 4000, 0],
];

function rounded(line, id, radius) {
  const track = trackOf(line);
  return lineAfter(line, roundCorner(track, track.pointIndex(id), radius));
}

/** The closed form: a straight, an arc and a straight, as a position at each distance from the first point. */
function fillet(from, corner, to, radius) {
  const forward = normalize(sub(corner, from));
  const onward = normalize(sub(to, corner));
  const sweep = 2 * Math.asin(distance(forward, onward) / 2);
  const setback = radius * Math.tan(sweep / 2);
  const center = add(corner, scale(normalize(sub(onward, forward)), radius / Math.cos(sweep / 2)));
  const outward = sub(sub(corner, scale(forward, setback)), center);

  const arcStart = distance(from, corner) - setback;
  const arcEnd = arcStart + radius * sweep;
  const positionAt = (along) => {
    const turned = Math.min(Math.max(along - arcStart, 0) / radius, sweep);
    const onArc = add(center, add(scale(outward, Math.cos(turned)), scale(forward, radius * Math.sin(turned))));
    return add(onArc, add(scale(forward, Math.min(along - arcStart, 0)), scale(onward, Math.max(along - arcEnd, 0))));
  };
  return { positionAt, length: arcEnd + distance(corner, to) - setback };
}

test("any corner becomes a straight, a circular arc and a straight, up to the largest radius", () => {
  const shares = fc.oneof(anyShare, fc.constant(1));
  const property = fc.property(anyTrack(), fc.nat(), shares, (sparse, pick, share) => {
    const line = lineOf(sparse);
    const { points } = trackOf(line).record;
    const index = pick % points.length;
    const { largest } = roundCorner(trackOf(line), index, Infinity);
    fc.pre(largest !== undefined && largest < 1e6 && largest * share > 10);

    const [previous, corner, next] = [-1, 0, 1].map((step) => points.at((index + step) % points.length));
    const ideal = fillet(previous.position, corner.position, next.position, largest * share);
    const after = trackOf(rounded(line, corner.id, largest * share));
    const start = after.curve.knotDistance(after.pointIndex(previous.id));
    const tolerance = 0.01 + 2e-5 * largest * share;
    for (const along of stepsOver(0, ideal.length)) {
      expect(distance(after.curve.positionAt(start + along), ideal.positionAt(along))).toBeLessThan(tolerance);
    }
  });
  fc.assert(property, seeded);
});

test("the curvature is steady through the arc", () => {
  const { curve } = trackOf(rounded(lineOf(trackThrough(hills, {}, "linear")), "p4", 2000));
  for (const segment of [4, 5, 6, 7]) {
    for (const t of stepsOver(0, 1, 10)) {
      expect(Math.abs(radiusAt(curve, segment, t) / 2000 - 1)).toBeLessThan(1e-3);
    }
  }
});

test("the other corners of a polyline stay linear", () => {
  const after = rounded(lineOf(trackThrough(hills, {}, "linear")), "p1", 3000);
  expect(typesOf(after)).toEqual(["linear", "curve", "custom", "linear", "linear", "linear", "linear", "linear"]);
});

const polygons = smoothings.flatMap((smoothing) => {
  return ["linear", "curve"].flatMap((type) => [700, 2000].map((radius) => ({ smoothing, type, radius })));
});

test.each(polygons)("every corner of a loop can be rounded in turn: %o", ({ smoothing, type, radius }) => {
  let line = lineOf(trackThrough(square, { smoothing, closed: true }, type));
  for (const id of ["p2", "p0", "p1", "p3"]) {
    line = rounded(line, id, radius);
  }

  const { curve, record } = trackOf(line);
  expect(curve.length).toBeCloseTo(4 * (4000 - 2 * radius) + 2 * Math.PI * radius, 1);
  expect(Math.max(...record.points.map((_, i) => kinkAt(curve, i)))).toBeLessThan(1e-5);
});

test("the corner's station goes to the middle of the arc", () => {
  const line = lineOf(trackThrough(square, {}, "linear"), { stations: [{ id: "s", track: "t", point: "p1" }] });
  expect(trackOf(rounded(line, "p1", 1000)).station("s").distance).toBeCloseTo(3000 + 250 * Math.PI, 2);
});

test("a radius that does not fit is refused with the largest that does", () => {
  expect(roundCorner(trackOf(lineOf(trackThrough(square))), 1, 4001).largest).toBeCloseTo(4000);
});

test.each([
  ["an end", square, 0, /each side/],
  [
    "a point in line",
    [
      [0, 0, 0],
      [100, 0, 0],
      [300, 0, 0],
    ],
    1,
    /in line/,
  ],
  [
    "a hairpin",
    [
      [0, 0, 0],
      [300, 0, 0],
      [100, 0, 0],
    ],
    1,
    /doubles back/,
  ],
  [
    "a doubled point",
    [
      [0, 0, 0],
      [0, 0, 0],
      [100, 50, 0],
    ],
    1,
    /neighbour/,
  ],
])("%s is no corner", (_, positions, index, problem) => {
  expect(roundCorner(trackOf(lineOf(trackThrough(positions))), index, 10).problem).toMatch(problem);
});
