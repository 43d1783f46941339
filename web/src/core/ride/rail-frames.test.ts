import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { Point, Track, Vec3 } from "../document/records.generated";
import { itemAt } from "../math/list";
import { add, cross, distance, dot, length, normalize, scale, sub } from "../math/vec";
import { differences, layoutOf, withPointMoved } from "../testing/layouts";
import { bakeLine } from "./line";
import { framesOf, type RailFrames } from "./rail-frames";

const turn = 2 * Math.PI;

function framesThrough(points: readonly Partial<Point>[], closed = false): RailFrames {
  return framesOf(itemAt(bakeLine(layoutOf({ tracks: [{ points, closed }] })).tracks, 0));
}

/** Points on a curve, an angle apart, with the curve's own tangents. */
function pointsOn(curve: (angle: number) => Vec3, count: number, step: number): Partial<Point>[] {
  return Array.from({ length: count }, (_, i) => {
    const tangent = scale(sub(curve(i * step + 1e-5), curve(i * step - 1e-5)), step / 2e-5);
    return { position: curve(i * step), type: "custom", arrive: tangent, leave: tangent };
  });
}

function along(frames: RailFrames, count = 400) {
  return Array.from({ length: count + 1 }, (_, i) => frames.at((frames.curve.length * i) / count));
}

function trefoil(angle: number): Vec3 {
  const reach = 2000 + 1000 * Math.cos(3 * angle);
  return [reach * Math.cos(2 * angle), reach * Math.sin(2 * angle), 1000 * Math.sin(3 * angle)];
}

test.each([false, true])("up points at the middle of a vertical loop all the way round (closed: %s)", (closed) => {
  const circle = (angle: number): Vec3 => [1000 * Math.sin(angle), 0, -1000 * Math.cos(angle)];
  for (const { position, up } of along(framesThrough(pointsOn(circle, 16, turn / 16), closed))) {
    expect(distance(up, normalize(scale(position, -1)))).toBeLessThan(1e-3);
  }
});

test("on a helix, up falls behind the Frenet frame by the torsion", () => {
  const [radius, rise] = [1000, 400];
  const helix = (angle: number): Vec3 => [radius * Math.cos(angle), radius * Math.sin(angle), rise * angle];
  const frames = framesThrough(pointsOn(helix, 17, turn / 8));

  for (let knot = 0; knot <= 16; knot++) {
    const angle = (knot * turn) / 8;
    const { forward, up } = frames.at(frames.curve.knotDistance(knot));
    const normal: Vec3 = [-Math.cos(angle), -Math.sin(angle), 0];
    const behind = (angle * rise) / Math.hypot(radius, rise);
    const expected = add(scale(cross(forward, normal), Math.cos(behind)), scale(normal, Math.sin(behind)));
    expect(distance(up, expected)).toBeLessThan((0.2 * Math.PI) / 180);
  }
});

test("a closed knot spreads its leftover turn evenly, and meets itself at the seam", () => {
  const frames = framesThrough(pointsOn(trefoil, 48, turn / 48), true);
  expect(distance(frames.at(-0.01).up, frames.at(0.01).up)).toBeLessThan(1e-4);

  const samples = along(frames, 2000);
  const twists = samples.slice(1).map((next, i) => {
    const { up, forward } = itemAt(samples, i);
    return dot(sub(next.up, up), normalize(add(cross(up, forward), cross(next.up, next.forward))));
  });
  const total = twists.reduce((sum, twist) => sum + twist);
  expect(Math.abs(total)).toBeGreaterThan(0.1);
  expect(Math.abs(total)).toBeLessThanOrEqual(Math.PI);
  expect(Math.max(...twists) - Math.min(...twists)).toBeLessThan(1e-4);
});

test("roll tips the top to the right, eased between points", () => {
  const frames = framesThrough([{ position: [0, 0, 0] }, { position: [1000, 0, 0], roll: 90 }]);
  const degreesAt = (at: number) => (Math.atan2(frames.at(at).up[1], frames.at(at).up[2]) * 180) / Math.PI;
  expect([0, 250, 500, 1000].map(degreesAt)).toEqual([0, 14.0625, 45, 90].map((roll) => expect.closeTo(roll, 3)));
});

test("roll takes the shorter way across the seam", () => {
  const ring = pointsOn((angle) => [1000 * Math.cos(angle), 1000 * Math.sin(angle), 0], 4, turn / 4);
  const corkscrew = ring.map((point, i) => ({ ...point, roll: 90 * i }));
  const frames = framesThrough(corkscrew, true);
  expect(frames.onSegment(3, 0.5).up[2]).toBeCloseTo(Math.SQRT1_2);
  expect(distance(frames.onSegment(3, 1).up, frames.at(0).up)).toBeLessThan(1e-9);
});

const [origin, east, above]: [Vec3, Vec3, Vec3] = [
  [0, 0, 0],
  [900, 0, 0],
  [0, 0, 900],
];

test.each<[string, Vec3[]]>([
  ["no points", []],
  ["one point", [east]],
  ["coincident points", [east, east, east]],
  ["a doubled first point", [origin, origin, above, east]],
  ["a cusp", [origin, east, origin]],
  ["a vertical line", [origin, above]],
  ["corners", [origin, east, above, origin]],
])("a track of %s has unit frames with a right angle", (_, positions) => {
  for (const type of ["curve", "linear"] as const) {
    const points = positions.map((position) => ({ position, type, roll: 20 }));
    for (const { position, forward, up } of [false, true].flatMap((closed) =>
      along(framesThrough(points, closed), 40),
    )) {
      expect(position.every(Number.isFinite)).toBe(true);
      expect([length(forward), length(up), dot(forward, up)]).toEqual(
        [1, 1, 0].map((value) => expect.closeTo(value, 9)),
      );
    }
  }
});

test("frames are kept until the curve or a roll changes", () => {
  const layout = layoutOf({ tracks: [{ points: [{ position: origin }, { position: east }] }] });
  const line = bakeLine(layout);
  const track = itemAt(layout.tracks, 0);
  const framesIn = (edited: typeof layout) => framesOf(itemAt(bakeLine(edited, line).tracks, 0));
  const withRoll = (roll: number) => ({
    ...layout,
    tracks: [{ ...track, points: track.points.map((point) => ({ ...point, roll })) }],
  });

  const frames = framesIn(layout);
  expect(framesIn(withRoll(0))).toBe(frames);
  expect(framesIn(withRoll(90)).at(0).up[1]).toBeCloseTo(1);
  expect(framesIn(withPointMoved(layout, 1, above))).not.toBe(frames);
});

interface RecordedCase {
  readonly name: string;
  readonly track: Partial<Track>;
  readonly ups: readonly Vec3[];
}

const recorded = readFileSync(new URL("../../../../editor/ride/testdata/frames.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line): RecordedCase => JSON.parse(line));

test.each(recorded)("up is where Go has it: $name", ({ track, ups }) => {
  const frames = framesOf(itemAt(bakeLine(layoutOf({ tracks: [track] })).tracks, 0));
  const got = ups.map((_, i) => frames.at((frames.curve.length * (i + 0.5)) / ups.length).up);
  expect(differences({ ups }, { ups: got }, { ups: 1e-6 })).toEqual([]);
});
