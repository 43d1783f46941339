import { describe, expect, test } from "vitest";
import { create, remove, set } from "../../core/document/op";
import { distance, dot, length } from "../../core/math/vec";
import { expectNear } from "../../editor/testing/test-editor";
import { angleBetween } from "../physics/vectors";
import { Trial } from "../testing/test-rider";
import { homingTarget } from "./homing";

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
  return new Trial(records, { positions, track: { grind: "constant", ...track }, ...options });
}

/** Drops the rider onto the rail at a distance along it. */
function landed(trial, along, state) {
  const [x, y, z] = trial.world.line.tracks[0].curve.positionAt(along);
  trial.place([x, y, z + trial.world.line.tracks[0].record.grindRadius + 25], state);
  trial.until(() => trial.gait === "grinding");
  return trial;
}

test.each([1, 12, 150])("a rider lands anywhere on a rail of radius %i, and rides on top of it", (grindRadius) => {
  const trial = landed(withRail(level, { grindRadius }), 1234);
  expect(Math.abs(trial.feet[0] - 1234)).toBeLessThan(25);
  expect(trial.wait(1).feet[2]).toBeCloseTo(300 + grindRadius, 0);
});

test("a constant rail is ridden at the layout's speed, the way that the rider was going", () => {
  const options = { movement: { grindSpeed: 900 } };
  expectNear(landed(withRail(level, {}, options), 2500, { velocity: [-200, 0, 0] }).body.velocity, [-900, 0, 0]);
  const climbing = landed(withRail(downhill, {}, options), 6000, { yaw: 180, velocity: [-400, 0, 0] }).wait(2);
  expect(climbing.body.gait.speed).toBe(-900);
});

test("a rider leaves the end with the rail's velocity, and a jump adds to it", () => {
  const offEnd = landed(withRail(level), 4000);
  offEnd.until(() => offEnd.gait === "airborne");
  expectNear(offEnd.body.velocity, [1400, 0, 0], 15);

  const jumping = landed(withRail(level), 1000).jump();
  expectNear(jumping.body.velocity, [1400, 0, jumping.rules.jumpSpeed], 15);
});

describe.each([30, 60, 144])("on a gravity rail at %i frames a second", (rate) => {
  const speedAfterDrop = (intent) => {
    const trial = landed(withRail(downhill, { grind: "gravity" }, { rate }), 200);
    const [height, speed] = [trial.feet[2], trial.body.gait.speed];
    trial.hold(intent, 2);
    return (trial.body.gait.speed ** 2 - speed ** 2) / (2 * trial.rules.pull * (height - trial.feet[2]));
  };

  test("height turns into speed, and a crouch makes more of it", () => {
    expect(speedAfterDrop({})).toBeCloseTo(1, 3);
    expect(speedAfterDrop({ crouches: true })).toBeCloseTo(1.8, 3);
  });

  test("a rider who is too slow for a climb rolls back, and a crouch is no help uphill", () => {
    const heights = [{}, { crouches: true }].map((intent) => {
      const trial = landed(withRail(downhill, { grind: "gravity" }, { rate }), 6000, { velocity: [-900, 0, 0] });
      trial.until(() => trial.body.gait.speed > 0, intent);
      return trial.feet[2];
    });
    expect(heights[0]).toBeGreaterThan(1000);
    expect(heights[1]).toBeCloseTo(heights[0], 0);
  });
});

test("roll sets the side that the rider is on", () => {
  const trial = withRail(level);
  trial.edit(set(point(1), { roll: 90 }));
  landed(trial, 100).until(() => trial.feet[0] > 4950);
  expectNear(trial.body.mount[2], [0, 1, 0], 0.01);
  expectNear(trial.feet.slice(1).concat(0), [12.1, 300, 0], 0.1);
});

test("a rider goes over the top of a loop upside down, with no twist and no jolt", () => {
  const turn = (i) => (i * Math.PI) / 4;
  const loop = Array.from({ length: 9 }, (_, i) => [600 * Math.sin(turn(i)), 25 * i, 900 - 600 * Math.cos(turn(i))]);
  const trial = landed(withRail([[-2500, 0, 300], [-1200, 0, 300], ...loop, [1200, 200, 300], [2500, 200, 300]]), 300);

  let [up, lowest] = [trial.body.mount[2], 1];
  while (trial.frame().gait === "grinding") {
    expect(angleBetween(up, trial.body.mount[2])).toBeLessThan(4);
    up = trial.body.mount[2];
    lowest = Math.min(lowest, up[2]);
  }
  expect(lowest).toBeLessThan(-0.95);
  expect(trial.feet[0]).toBeGreaterThan(2400);
});

test("a closed rail is ridden across its seam, lap after lap", () => {
  const ring = [
    [1500, 0, 400],
    [0, 1200, 900],
    [-1500, 0, 400],
    [0, -1000, 1300],
  ];
  const trial = landed(withRail(ring, { closed: true }), 100, { yaw: 90 });
  let [feet, mount] = [trial.feet, trial.body.mount];
  trial.wait(20, () => {
    expect(trial.gait).toBe("grinding");
    expect(distance(feet, trial.feet)).toBeCloseTo(1400 / 60, -0.5);
    const [bend, , tilt] = mount.map((axis, i) => angleBetween(axis, trial.body.mount[i]));
    expect(tilt, "up turns no more than the rail bends").toBeLessThan(bend + 0.2);
    [feet, mount] = [trial.feet, trial.body.mount];
  });
});

test("a wall across the rail knocks a rider off", () => {
  const records = { block: { wall: { position: [3000, 0, 0], size: [20, 900, 900] } } };
  const trial = landed(withRail(level, {}, { records }), 1000);
  trial.until(() => trial.gait === "airborne");
  expect(trial.wait(0.2).feet[0]).toBeLessThan(2990);
});

test("a rider follows a rail that is edited, and falls if it is deleted", () => {
  const trial = landed(withRail(level), 1000);
  trial.edit(set(point(0), { position: [0, 400, 300] }), set(point(1), { position: [5000, 400, 300] }));
  expect([trial.frame().gait, trial.feet[1]]).toEqual(["grinding", expect.closeTo(400)]);
  trial.edit(remove({ kind: "track", id: "t" }));
  expect(trial.frame().gait).toBe("airborne");
});

test("with grinding switched off, a rail is only an obstacle", () => {
  const trial = withRail(level, { grindRadius: 100 }, { movement: { grind: false } })
    .place([900, 0, 450])
    .wait(1);
  expect([trial.gait, trial.feet[2]]).toEqual(["walking", expect.closeTo(400, 0)]);
});

describe("the homing jump", () => {
  const beside = (y, options) => withRail(level, {}, options).place([2000, y, 150], { yaw: 80 });
  const targetOf = (trial) => homingTarget(trial.body, trial.world);

  test("flies to the nearest spot of a rail in range, and grinds from there", () => {
    const trial = beside(-700).jump();
    expect([trial.gait, length(trial.body.velocity)]).toEqual(["homing", expect.closeTo(2200)]);
    trial.until(() => trial.gait === "grinding");
    expect(Math.abs(trial.feet[0] - 2000)).toBeLessThan(25);
    expect(dot(trial.body.velocity, [1, 0, 0])).toBeCloseTo(1400);
  });

  test("to a rail's end leads along the rail, whichever way the rider looks", () => {
    const trial = withRail(level).place([-50, -500, 150], { yaw: 120 }).jump();
    trial.until(() => trial.gait === "grinding");
    expect(trial.body.velocity[0]).toBeCloseTo(1400);
  });

  test("takes the nearer of two", () => {
    const trial = beside(-700);
    const points = [0, 5000].map((x) =>
      create({ kind: "point", track: "near", id: `n${x}` }, { position: [x, -300, 500] }),
    );
    trial.edit(create({ kind: "track", id: "near" }, { name: "Near", grind: "gravity" }), ...points);
    expect(targetOf(trial).track.id).toBe("near");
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
