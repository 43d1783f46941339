import { describe, expect, test } from "vitest";
import { flat, length } from "../../core/math/vec";
import { TestRider } from "../testing/test-rider";

const run = { ahead: 1, runs: true };
/** Its face is at y = 50, and it ends at x = 3000. */
const wall = { position: [0, 100, 0], size: [6000, 100, 1500] };

function besideWall({ at = [0, 10, 400], movement, ...state } = {}) {
  return new TestRider({ block: { wall } }, { movement }).place(at, { velocity: [700, 0, 0], ...state });
}

describe("a wall-run starts", () => {
  test("when all five rules hold", () => {
    expect(besideWall().frame().mode).toBe("wallRunning");
  });

  test("only in the air", () => {
    const testRider = besideWall({ at: [0, 10, 0.1], velocity: [0, 0, 0] }).hold(run, 1);
    expect(testRider.mode).toBe("walking");
    expect(testRider.jump(run).mode).toBe("wallRunning");
  });

  test("only with the wall in the sphere round the rider", () => {
    expect([-3, -6].map((y) => besideWall({ at: [0, y, 400] }).frame().mode)).toEqual(["wallRunning", "airborne"]);
  });

  test("only when fast enough along the wall", () => {
    const modeAt = (velocity) => besideWall({ velocity }).frame().mode;
    expect(
      [
        [460, 0, 0],
        [440, 0, 0],
        [100, 900, 0],
      ].map(modeAt),
    ).toEqual(["wallRunning", "airborne", "airborne"]);
  });

  test("only after a pause since the last", () => {
    const testRider = besideWall({ at: [0, 10, 1200], movement: { wallRunTime: 0.2, wallRunPause: 0.5 } }).frame();
    testRider.until(() => testRider.mode === "airborne");
    expect(testRider.until(() => testRider.mode === "wallRunning")).toBeCloseTo(0.5, 1);
  });

  test("only when looking near enough to the way of travel", () => {
    expect([55, 65, -65].map((yaw) => besideWall({ yaw }).frame().mode)).toEqual([
      "wallRunning",
      "airborne",
      "airborne",
    ]);
  });

  test("only if the layout allows it", () => {
    expect(besideWall({ movement: { wallRun: false } }).frame().mode).toBe("airborne");
  });
});

test("velocity into the wall is lost, and part of that out from it is turned along it", () => {
  const velocityAfter = (y) => flat(besideWall({ velocity: [700, y, 0] }).wait(0.05).body.velocity);
  expect(velocityAfter(300)).toEqual([expect.closeTo(700), expect.closeTo(0), 0]);
  expect(velocityAfter(-300)).toEqual([expect.closeTo(Math.hypot(700, 0.8 * 300)), expect.closeTo(0), 0]);
});

test("a run sinks slowly, lasts the layout's time, and ends with the wall", () => {
  const testRider = besideWall({ at: [-2500, 10, 1000] }).frame();
  expect(testRider.until(() => testRider.mode !== "wallRunning", run)).toBeCloseTo(2.5, 1);
  expect(testRider.feet[2]).toBeGreaterThan(500);

  const nearEnd = besideWall({ at: [2500, 10, 1000] }).frame();
  nearEnd.until(() => nearEnd.mode !== "wallRunning", run);
  expect(nearEnd.wait(0.3).feet[1], "it does not swing round the corner").toBeLessThan(60);
});

test("a jump leaves the wall, and the second jump is back", () => {
  const testRider = besideWall({ hasSecondJump: false }).wait(0.2).jump().wait(0.4);
  expect(testRider.feet[1]).toBeLessThan(-100);
  expect(testRider.jump().body.velocity[2]).toBeGreaterThan(400);
});

test.each([30, 60, 144])("a rider flows round a cylinder, and is turned with it, at %i frames a second", (rate) => {
  const tower = { shape: "cylinder", position: [0, 0, 0], size: [500, 500, 1500] };
  const testRider = new TestRider({ block: { tower } }, { rate })
    .place([0, -290, 1000], { velocity: [750, 0, 0] })
    .frame();

  testRider.hold(run, 2, () => expect(testRider.mode).toBe("wallRunning"));
  expect(length(flat(testRider.feet))).toBeCloseTo(250 + 34, 0);
  expect(length(flat(testRider.body.velocity))).toBeCloseTo(750, 0);
  const swept = ((750 * (2 + 1 / rate)) / 284) * (180 / Math.PI);
  expect(Math.abs(testRider.body.yaw - swept)).toBeLessThan(5);
});
