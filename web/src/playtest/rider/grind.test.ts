import { describe, expect, test } from "vitest";
import { create, remove, set } from "../../core/document/op";
import { distance, dot, length } from "../../core/math/vec";
import { expectNear } from "../../editor/testing/test-editor";
import { angleBetween } from "../physics/vectors";
import { TestRider } from "../testing/test-rider";
import { homingTarget } from "./homing-jump";

const level = [
  [0, 0, 300],
  [5000, 0, 300],
];
const downhill = [
  [0, 0, 2300],
  [8000, 0, 300],
];
const point = (i) => ({ kind: "point", track: "t", id: `p${i}` });

function withRail(positions, track = {}, { records = {}, ...options } = {}) {
  return new TestRider(records, { positions, track: { grind: "constant", ...track }, ...options });
}

/** Drops the rider onto the rail at a distance along it. */
function landed(testRider, along, state) {
  const [x, y, z] = testRider.world.line.tracks[0].curve.positionAt(along);
  testRider.place([x, y, z + testRider.world.line.tracks[0].record.grindRadius + 25], state);
  testRider.until(() => testRider.mode === "grinding");
  return testRider;
}

test.each([1, 12, 150])("a rider lands anywhere on a rail of radius %i, and rides on top of it", (grindRadius) => {
  const testRider = landed(withRail(level, { grindRadius }), 1234);
  expect(Math.abs(testRider.feet[0] - 1234)).toBeLessThan(25);
  expect(testRider.wait(1).feet[2]).toBeCloseTo(300 + grindRadius, 0);
});

test("a constant rail is ridden at the layout's speed, the way that the rider was going", () => {
  const options = { movement: { grindSpeed: 900 } };
  expectNear(landed(withRail(level, {}, options), 2500, { velocity: [-200, 0, 0] }).body.velocity, [-900, 0, 0]);
  const climbing = landed(withRail(downhill, {}, options), 6000, { yaw: 180, velocity: [-400, 0, 0] }).wait(2);
  expect(climbing.body.mode.speed).toBe(-900);
});

test("a rider leaves the end with the rail's velocity, and a jump adds to it", () => {
  const offEnd = landed(withRail(level), 4000);
  offEnd.until(() => offEnd.mode === "airborne");
  expectNear(offEnd.body.velocity, [1400, 0, 0], 15);

  const jumping = landed(withRail(level), 1000).jump();
  expectNear(jumping.body.velocity, [1400, 0, jumping.rules.jumpSpeed], 15);
});

describe.each([30, 60, 144])("on a gravity rail at %i frames a second", (rate) => {
  const speedAfterDrop = (intent) => {
    const testRider = landed(withRail(downhill, { grind: "gravity" }, { rate }), 200);
    const [height, speed] = [testRider.feet[2], testRider.body.mode.speed];
    testRider.hold(intent, 2);
    return (
      (testRider.body.mode.speed ** 2 - speed ** 2) /
      (2 * testRider.rules.fallAcceleration * (height - testRider.feet[2]))
    );
  };

  test("height turns into speed, and a crouch makes more of it", () => {
    expect(speedAfterDrop({})).toBeCloseTo(1, 3);
    expect(speedAfterDrop({ crouches: true })).toBeCloseTo(1.8, 3);
  });

  test("a rider who is too slow for a climb rolls back, and a crouch is no help uphill", () => {
    const heights = [{}, { crouches: true }].map((intent) => {
      const testRider = landed(withRail(downhill, { grind: "gravity" }, { rate }), 6000, { velocity: [-900, 0, 0] });
      testRider.until(() => testRider.body.mode.speed > 0, intent);
      return testRider.feet[2];
    });
    expect(heights[0]).toBeGreaterThan(1000);
    expect(heights[1]).toBeCloseTo(heights[0], 0);
  });
});

test("roll sets the side that the rider is on", () => {
  const testRider = withRail(level);
  testRider.edit(set(point(1), { roll: 90 }));
  landed(testRider, 100).until(() => testRider.feet[0] > 4950);
  expectNear(testRider.body.referenceBasis[2], [0, 1, 0], 0.01);
  expectNear(testRider.feet.slice(1).concat(0), [12.1, 300, 0], 0.1);
});

test("a rider goes over the top of a loop upside down, with no twist and no jolt", () => {
  const turn = (i) => (i * Math.PI) / 4;
  const loop = Array.from({ length: 9 }, (_, i) => [600 * Math.sin(turn(i)), 25 * i, 900 - 600 * Math.cos(turn(i))]);
  const testRider = landed(
    withRail([[-2500, 0, 300], [-1200, 0, 300], ...loop, [1200, 200, 300], [2500, 200, 300]]),
    300,
  );

  let [up, lowest] = [testRider.body.referenceBasis[2], 1];
  while (testRider.frame().mode === "grinding") {
    expect(angleBetween(up, testRider.body.referenceBasis[2])).toBeLessThan(4);
    up = testRider.body.referenceBasis[2];
    lowest = Math.min(lowest, up[2]);
  }
  expect(lowest).toBeLessThan(-0.95);
  expect(testRider.feet[0]).toBeGreaterThan(2400);
});

test("a closed rail is ridden across its seam, lap after lap", () => {
  const ring = [
    [1500, 0, 400],
    [0, 1200, 900],
    [-1500, 0, 400],
    [0, -1000, 1300],
  ];
  const testRider = landed(withRail(ring, { closed: true }), 100, { yaw: 90 });
  let [feet, referenceBasis] = [testRider.feet, testRider.body.referenceBasis];
  testRider.wait(20, () => {
    expect(testRider.mode).toBe("grinding");
    expect(distance(feet, testRider.feet)).toBeCloseTo(1400 / 60, -0.5);
    const [bend, , tilt] = referenceBasis.map((axis, i) => angleBetween(axis, testRider.body.referenceBasis[i]));
    expect(tilt, "up turns no more than the rail bends").toBeLessThan(bend + 0.2);
    [feet, referenceBasis] = [testRider.feet, testRider.body.referenceBasis];
  });
});

test("a wall across the rail knocks a rider off", () => {
  const records = { block: { wall: { position: [3000, 0, 0], size: [20, 900, 900] } } };
  const testRider = landed(withRail(level, {}, { records }), 1000);
  testRider.until(() => testRider.mode === "airborne");
  expect(testRider.wait(0.2).feet[0]).toBeLessThan(2990);
});

test("a rider follows a rail that is edited, and falls if it is deleted", () => {
  const testRider = landed(withRail(level), 1000);
  testRider.edit(set(point(0), { position: [0, 400, 300] }), set(point(1), { position: [5000, 400, 300] }));
  expect([testRider.frame().mode, testRider.feet[1]]).toEqual(["grinding", expect.closeTo(400)]);
  testRider.edit(remove({ kind: "track", id: "t" }));
  expect(testRider.frame().mode).toBe("airborne");
});

test("with grinding switched off, a rail is only an obstacle", () => {
  const testRider = withRail(level, { grindRadius: 100 }, { movement: { grind: false } })
    .place([900, 0, 450])
    .wait(1);
  expect([testRider.mode, testRider.feet[2]]).toEqual(["walking", expect.closeTo(400, 0)]);
});

describe("the homing jump", () => {
  const beside = (y, options) => withRail(level, {}, options).place([2000, y, 150], { yaw: 80 });
  const targetOf = (testRider) => homingTarget(testRider.body, testRider.world);

  test("flies to the nearest spot of a rail in range, and grinds from there", () => {
    const testRider = beside(-700).jump();
    expect([testRider.mode, length(testRider.body.velocity)]).toEqual(["homing", expect.closeTo(2200)]);
    testRider.until(() => testRider.mode === "grinding");
    expect(Math.abs(testRider.feet[0] - 2000)).toBeLessThan(25);
    expect(dot(testRider.body.velocity, [1, 0, 0])).toBeCloseTo(1400);
  });

  test("to a rail's end leads along the rail, whichever way the rider looks", () => {
    const testRider = withRail(level).place([-50, -500, 150], { yaw: 120 }).jump();
    testRider.until(() => testRider.mode === "grinding");
    expect(testRider.body.velocity[0]).toBeCloseTo(1400);
  });

  test("takes the nearer of two", () => {
    const testRider = beside(-700);
    const points = [0, 5000].map((x) =>
      create({ kind: "point", track: "near", id: `n${x}` }, { position: [x, -300, 500] }),
    );
    testRider.edit(create({ kind: "track", id: "near" }, { name: "Near", grind: "gravity" }), ...points);
    expect(targetOf(testRider).track.id).toBe("near");
  });

  test("has no target out of range, behind the rider, behind a wall, or when it is switched off", () => {
    const records = { block: { wall: { position: [2000, -300, 0], size: [900, 20, 900] } } };
    const trials = [
      beside(-950),
      beside(700),
      beside(-700, { records }),
      beside(-700, { movement: { homing: false } }),
    ];
    expect(trials.map(targetOf)).toEqual([undefined, undefined, undefined, undefined]);
    expect(trials[0].jump().body.hasSecondJump, "it is a second jump instead").toBe(false);
  });

  test("does not pull a rider back to the rail that they have just left", () => {
    expect(targetOf(landed(withRail(level), 1000).jump().wait(0.35))).toBeUndefined();
  });
});
