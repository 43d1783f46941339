import { describe, expect, test } from "vitest";
import { create, remove } from "../../core/document/op";
import { length } from "../../core/math/vec";
import { expectNear } from "../../editor/testing/test-editor";
import { loadTriangles, TestRider } from "../testing/test-rider";

const ahead = { ahead: 1 };
const rates = [30, 60, 144];
const box = (x, size, more = {}) => ({ position: [x + size[0] / 2, 0, 0], size, ...more });

function standing(records, options) {
  return new TestRider(records, options).place([0, 0, 1]).wait(0.2);
}

/** A backdrop that is one wide ramp, which rises towards +X from x = 200. */
function withRamp(degrees, options) {
  const asset = "a".repeat(64);
  const testRider = new TestRider({ backdrop: { ramp: { asset, content: "model", position: [200, 0, 0] } } }, options);
  const top = 4000 * Math.tan((degrees * Math.PI) / 180);
  const corners = [
    [0, -2000, 0],
    [4000, -2000, top],
    [4000, 2000, top],
    [0, 2000, 0],
  ];
  loadTriangles(testRider.editor, asset, [corners.slice(0, 3), [corners[0], corners[2], corners[3]]]);
  return testRider;
}

describe.each(rates)("at %i frames a second", (rate) => {
  test("a rider walks and runs at the layout's speeds, and stops", () => {
    const testRider = standing({}, { rate, movement: { walkSpeed: 200, runSpeed: 900 } });
    expect(length(testRider.hold(ahead, 1).body.velocity)).toBeCloseTo(200);
    expect(length(testRider.hold({ ahead: 1, right: 1, runs: true }, 1).body.velocity)).toBeCloseTo(900);
    expect(length(testRider.wait(1).body.velocity)).toBe(0);
    expect(testRider.feet[2]).toBeCloseTo(0, 0);
  });

  test("a jump is as high as the layout says", () => {
    expect(
      standing({}, { rate, movement: { jumpHeight: 150 } })
        .jump()
        .peak(),
    ).toBeCloseTo(150, 0);
  });

  test.each([
    [10, true],
    [44, true],
    [47, false],
  ])("a ledge of %i cm is walked up: %s", (height, climbs) => {
    const testRider = standing({ block: { step: box(200, [2000, 600, height]) } }, { rate }).hold(ahead, 2);
    expect(testRider.mode).toBe("walking");
    expect(testRider.feet[2]).toBeCloseTo(climbs ? height : 0, 0);
    expect(testRider.feet[0]).toBeGreaterThan(climbs ? 600 : 165);
  });
});

test("the step height is the layout's", () => {
  const testRider = standing({ block: { step: box(200, [2000, 600, 90]) } }, { movement: { stepHeight: 95 } });
  expect(testRider.hold(ahead, 2).feet[2]).toBeCloseTo(90, 0);
});

test("stairs are climbed, and come down again", () => {
  const stairs = Array.from({ length: 8 }, (_, i) => [`s${i}`, box(200 + 35 * i, [2000, 600, 22 * (i + 1)])]);
  const testRider = standing({ block: Object.fromEntries(stairs) }).hold(ahead, 2.5);
  expect(testRider.feet[2]).toBeCloseTo(176, 0);
  expect(testRider.hold({ ahead: -1 }, 4).feet[2]).toBeCloseTo(0, 0);
});

test("a step under a low roof is not climbed", () => {
  const roof = { position: [1200, 0, 200], size: [2400, 600, 50] };
  const testRider = standing({ block: { step: box(200, [2000, 600, 40]), roof } }).hold(ahead, 2);
  expect(testRider.feet[0]).toBeLessThan(200);
});

test("a rider slides along a wall, and round a cylinder", () => {
  const alongWall = standing({ block: { wall: box(200, [50, 4000, 400]) } }).hold({ ahead: 1, right: 1 }, 3);
  expect(alongWall.feet[0]).toBeCloseTo(200 - 34, 0);
  expect(alongWall.feet[1]).toBeGreaterThan(500);

  const pillar = { shape: "cylinder", position: [400, 20, 0], size: [200, 200, 400] };
  const [x, y] = standing({ block: { pillar } }).hold(ahead, 4).feet;
  expect(x).toBeGreaterThan(500);
  expect(y).toBeLessThan(20 - 100 - 33);
});

test("a slope within the limit is walked at full speed, and holds a rider who stands", () => {
  const testRider = withRamp(40).place([0, 0, 1]).hold(ahead, 3);
  expect(length(testRider.body.velocity)).toBeCloseTo(350);
  expect(testRider.body.velocity[2]).toBeCloseTo(350 * Math.sin((40 * Math.PI) / 180));

  const { feet } = testRider.wait(0.5);
  expectNear(testRider.wait(3).feet, feet, 0.01);
  testRider.hold({ ahead: -1, runs: true }, 0.7, () => expect(testRider.mode).toBe("walking"));
});

test("a slope past the limit cannot be walked up, and a rider slides off it whatever they hold", () => {
  const walker = withRamp(50).place([0, 0, 1]).hold(ahead, 3);
  expect(walker.feet[2]).toBeLessThan(5);

  const [resigned, struggling] = [{}, ahead].map((intent) => {
    const testRider = withRamp(50).place([1200, 0, 1215]).wait(0.2);
    return testRider.until(() => testRider.mode === "walking", intent);
  });
  expect(struggling).toBeCloseTo(resigned, 5);
});

test("the slope limit is the layout's", () => {
  expect(
    withRamp(50, { movement: { slopeLimit: 55 } })
      .place([0, 0, 1])
      .hold(ahead, 3).feet[2],
  ).toBeGreaterThan(500);
});

test("a rider whose floor is deleted falls, and one in a new block is pushed out", () => {
  const testRider = new TestRider({ block: { floor: box(-200, [400, 400, 300]) } }).place([0, 0, 301]).wait(0.2);
  testRider.edit(remove({ kind: "block", id: "floor" }));
  expect(testRider.wait(1).feet[2]).toBeCloseTo(0, 0);

  testRider.edit(create({ kind: "block", id: "new" }, { name: "New", ...box(-20, [400, 400, 400]) }));
  expect(testRider.wait(0.2).feet[0]).toBeCloseTo(-20 - 34, 0);
});

test("a fall past the limit calls for a respawn, and a shorter one does not", () => {
  const fallsFrom = (height) => new TestRider().place([0, 0, height]).wait(3).controller.hasFallen;
  expect([fallsFrom(480), fallsFrom(520)]).toEqual([false, true]);
  expect(new TestRider({}, { layout: { hideGround: true } }).place([0, 0, 1]).wait(3).controller.hasFallen).toBe(true);
});
