// What the shaping tests share: tracks with no symmetry, and ways to compare them.

import fc from "fast-check";
import { applyOps } from "../../core/document/apply";
import { findRecord, type Key } from "../../core/document/key";
import type { Point, Track, Vec3 } from "../../core/document/records.generated";
import { itemAt } from "../../core/math/list";
import { add, cross, distance, length, normalize, sub } from "../../core/math/vec";
import { bakeLine, type Line } from "../../core/ride/line";
import type { BakedTrack } from "../../core/ride/track";
import type { Curve } from "../../core/spline/curve";
import { layoutOf, type SparseLayout } from "../../core/testing/layouts";
import { readFragment, writeFragment } from "../clipboard/layout-fragment";
import { isRefusal, type Plan, type PlanResult } from "../shaping/plan";

export const seeded = { seed: 1, numRuns: 150 };

export const smoothings = ["uniform", "centripetal", "natural"] as const;

type SparseTrack = Partial<Omit<Track, "points">> & { readonly points: readonly Partial<Point>[] };

/** Unevenly spaced, and neither level nor in one plane. */
export const hills: readonly Vec3[] = [
  [0, 0, 1000],
  [9000, 1500, 1400],
  [14_000, 8000, 900],
  [26_000, 9500, 2100],
  [29_000, 19_000, 1700],
  [12_000, 27_000, 1200],
];

/** The track "t", whose points are "p0", "p1" and so on. */
export function trackThrough(
  positions: readonly Vec3[],
  track: Partial<Track> = {},
  type?: Point["type"],
): SparseTrack {
  const points = positions.map((position, i) => ({ id: `p${i}`, position, type }));
  return { id: "t", name: "Main", ...track, points };
}

export function lineOf(track: SparseTrack, rest: SparseLayout = {}): Line {
  return bakeLine(layoutOf({ ...rest, tracks: [track, ...(rest.tracks ?? [])] }));
}

export function trackOf(line: Line, index = 0): BakedTrack {
  return itemAt(line.tracks, index);
}

export function typesOf(line: Line): string[] {
  return trackOf(line).record.points.map(({ type }) => type);
}

const within = (size: number) => fc.integer({ min: -size, max: size });

const anyStep = fc.oneof(
  { weight: 10, arbitrary: fc.tuple(fc.integer({ min: 300, max: 9000 }), within(9000), within(900)) },
  { weight: 1, arbitrary: fc.constantFrom<Vec3>([0, 0, 0], [0, 0, 2500]) },
);

const anyTangent = fc.tuple(fc.integer({ min: 500, max: 8000 }), within(6000), within(800));

const anyKnot = fc.record({
  step: anyStep,
  type: fc.constantFrom<Point["type"]>("curve", "curve", "curve", "linear", "linear", "custom"),
  leave: anyTangent,
  arrive: fc.option(anyTangent, { nil: undefined }),
  roll: within(30),
});

/** Tracks of every smoothing and type of point, some with coincident points or vertical segments. */
export function anyTrack(closed: fc.Arbitrary<boolean> = fc.boolean()): fc.Arbitrary<SparseTrack> {
  const knots = fc.array(anyKnot, { minLength: 3, maxLength: 8 });
  return fc.tuple(knots, fc.constantFrom(...smoothings), closed).map(([knots, smoothing, closed]) => {
    let position: Vec3 = [700, -300, 1000];
    const points = knots.map(({ step, type, roll, ...tangents }, i) => {
      position = add(position, i === 1 ? [4000, 500, 100] : step);
      return { id: `p${i}`, position, type, roll, ...(type === "custom" && tangents) };
    });
    return { id: "t", name: "Main", smoothing, closed, points };
  });
}

export const anyShare = fc.integer({ min: 1, max: 996 }).map((n) => n / 997);

function planOf(planned: PlanResult): Plan {
  if (isRefusal(planned)) {
    throw new Error(`Refused: ${planned.problem}`);
  }
  return planned;
}

/** The line after a plan. It throws if the plan is one that the server would refuse. */
export function lineAfter(line: Line, planned: PlanResult): Line {
  const { ops, select } = planOf(planned);
  const layout = applyOps(line.layout, ops);

  const misfit = ops.find((op) => (op.op === "create") === (findRecord(line.layout, op as Key) !== undefined));
  const lost = select.find((key) => !findRecord(layout, key));
  const read = readFragment(writeFragment({ layout, standIns: new Set() }));
  const fault = misfit ?? lost ?? (isRefusal(read) ? read : undefined);
  if (fault) {
    throw new Error(`The plan is at fault: ${JSON.stringify(fault)}`);
  }
  return bakeLine(layout);
}

/** Distances at even steps, both ends included. */
export function stepsOver(from: number, to: number, count = 97): number[] {
  return Array.from({ length: count + 1 }, (_, i) => from + ((to - from) * i) / count);
}

/** The furthest that any spot of a rail is from the spot on another that `match` says it became. */
export function maxDeviation(before: Curve, after: Curve, match = (along: number) => along): number {
  const gapAt = (along: number) => distance(before.positionAt(along), after.positionAt(match(along)));
  return Math.max(...stepsOver(0, before.length).map(gapAt));
}

/** The angle, in radians, by which the rail turns abruptly at a point. */
export function kinkAt(curve: Curve, index: number): number {
  const { arrive, leave } = curve.tangents(index);
  return distance(normalize(arrive), normalize(leave));
}

/** The radius of the circle through three spots close together on one segment. */
export function radiusAt(curve: Curve, segment: number, t: number): number {
  const spotAt = (step: number) => itemAt(curve.segments, segment).positionAt(t + step * 0.005);
  const [a, b, c] = [spotAt(-1), spotAt(0), spotAt(1)];
  return (distance(a, b) * distance(b, c) * distance(a, c)) / (2 * length(cross(sub(b, a), sub(c, a))));
}

/** The length and level run between two distances, summed over a fine polyline. */
export function measureByPolyline(curve: Curve, from: number, to: number): { length: number; run: number } {
  const spots = stepsOver(from, to, 4000).map((along) => curve.positionAt(along));
  const steps = spots.slice(1).map((spot, i) => sub(spot, itemAt(spots, i)));
  return {
    length: steps.reduce((sum, step) => sum + length(step), 0),
    run: steps.reduce((sum, [x, y]) => sum + Math.hypot(x, y), 0),
  };
}
