import fc from "fast-check";
import { expect, test } from "vitest";
import { keyOf, pointKey } from "../../core/document/key";
import { add, distance } from "../../core/math/vec";
import {
  anyShare,
  anyTrack,
  hills,
  lineAfter,
  lineOf,
  seeded,
  stepsOver,
  trackOf,
  trackThrough,
} from "../testing/test-tracks";
import { pinStations, unpinStations } from "./pin-stations";
import { passesNear } from "./rail-passes";
import { spawnAtPoints } from "./spawn-stations";

const keys = [keyOf("station", "s")];

/** Along X at the ground, then back over itself along Y, 6 m higher. */
const flyover = trackThrough(
  [
    [-5000, 0, 0],
    [5000, 0, 0],
    [5000, 9000, 600],
    [0, 9000, 600],
    [0, -5000, 600],
  ],
  {},
  "linear",
);

test("a crossing has two passes, nearest first, and plain rail has one", () => {
  const track = trackOf(lineOf(flyover));
  const [upper, lower, ...others] = passesNear(track, [0, 0, 400]);

  expect(distance(track.curve.positionAt(upper.distance), [0, 0, 600])).toBeLessThan(0.01);
  expect([upper.away, lower.away, lower.distance].map(Math.round)).toEqual([200, 400, 5000]);
  expect(others).toEqual([]);
  expect(passesNear(track, [5100, -100, 0])).toHaveLength(1);
});

test("a helix has one pass for each turn", () => {
  const angles = stepsOver(0, 8 * Math.PI, 48);
  const helix = trackThrough(angles.map((angle) => [3000 * Math.cos(angle), 3000 * Math.sin(angle), 150 * angle]));
  const track = trackOf(lineOf(helix));
  const heights = passesNear(track, [-3200, 0, 0]).map(({ distance }) => track.curve.positionAt(distance)[2]);
  expect(heights.map((height) => Math.round(height / (150 * Math.PI)))).toEqual([1, 3, 5, 7]);
});

test("a lone point is one pass, and an empty track has none", () => {
  expect(passesNear(trackOf(lineOf(trackThrough([[0, 0, 0]]))), [30, 40, 0])).toEqual([{ distance: 0, away: 50 }]);
  expect(passesNear(trackOf(lineOf(trackThrough([]))), [0, 0, 0])).toEqual([]);
});

test("pinning and unpinning leave the stop where it is", () => {
  const property = fc.property(anyTrack(), anyShare, fc.integer({ min: -5000, max: 5000 }), (track, share, offset) => {
    const { curve } = trackOf(lineOf(track));
    const position = add(curve.positionAt(curve.length * share), [0, 150, -450]);
    const line = lineOf(track, { stations: [{ id: "s", track: "t", position, offset }] });
    const pinned = lineAfter(line, pinStations(line, keys));
    const unpinned = lineAfter(pinned, unpinStations(pinned, keys));

    const [first, second, third] = [line, pinned, unpinned].map((each) => trackOf(each).station("s"));
    expect(second.record.position).toBeUndefined();
    expect(third.record.point).toBeUndefined();
    expect(distance(second.railPoint, first.railPoint)).toBeLessThan(0.01);
    expect(distance(third.railPoint, first.railPoint)).toBeLessThan(0.01);
  });
  fc.assert(property, seeded);
});

test("a station can be pinned to the further pass, from the point nearest to it", () => {
  const line = lineOf(flyover, { stations: [{ id: "s", track: "t", position: [0, 0, 100] }] });
  const [, further] = passesNear(trackOf(line), [0, 0, 100]);
  const after = lineAfter(line, pinStations(line, keys, further.distance));
  expect(after.layout.stations[0]).toMatchObject({ point: "p4", offset: -5000 });
});

test("with nothing to do, they say why", () => {
  const pinned = lineOf(flyover, { stations: [{ id: "s", track: "t", point: "p1" }] });
  const railless = lineOf(trackThrough([]), { stations: [{ id: "s", track: "t", position: [0, 0, 0] }] });
  expect(pinStations(pinned, keys).problem).toMatch(/by hand/);
  expect(pinStations(railless, keys).problem).toMatch(/no point/);
  expect(pinStations(pinned, [], 100).problem).toMatch(/one station/);
  expect(unpinStations(railless, keys).problem).toMatch(/pinned/);
});

test("spawning skips points that have a station, and takes the first free names", () => {
  const line = lineOf(trackThrough(hills), { stations: [{ id: "s", name: "Station 2", track: "t", point: "p1" }] });
  const plan = spawnAtPoints(
    line,
    ["p0", "p1", "p3", "p3", "p4"].map((id) => pointKey("t", id)),
  );

  expect(plan.message).toBe("Spawned 3 stations, skipped 1");
  expect(lineAfter(line, plan).layout.stations.slice(1)).toMatchObject([
    { name: "Station 1", point: "p0", align: "center" },
    { name: "Station 3", point: "p3" },
    { name: "Station 4", point: "p4" },
  ]);
});
