import { expect, test } from "vitest";
import { flat, length } from "../../core/math/vec";
import { expectNear } from "../../editor/testing/test-editor";
import { loadTriangles, TestRider } from "../testing/test-rider";

/** A rider who flies along +X at 800 cm/s, high up, with no steering to blur what a jump does. */
function flying(movement = {}) {
  return new TestRider({}, { movement: { airControl: 0, ...movement } }).place([0, 0, 400], { velocity: [800, 0, 0] });
}

test("a second jump straight ahead, or with nothing held, only lifts", () => {
  for (const intent of [{ ahead: 1 }, {}]) {
    const testRider = flying().jump(intent);
    expectNear(flat(testRider.body.velocity), [800, 0, 0]);
    expect(testRider.peak()).toBeCloseTo(400 + 80, 0);
  }
});

test("a second jump sideways moves three quarters of what it takes that way", () => {
  expectNear(flat(flying().jump({ right: 1 }).body.velocity), [300, 375, 0]);
});

test("a second jump backwards moves half of what it takes, and so brakes", () => {
  expectNear(flat(flying().jump({ ahead: -1 }).body.velocity), [300 - 250, 0, 0]);
});

test("a second jump takes no more speed than there is", () => {
  expectNear(flat(flying({ doubleJumpShift: 2000 }).jump({ ahead: -1 }).body.velocity), [-400, 0, 0]);
});

test("there is one second jump until the next landing, and none when it is switched off", () => {
  const testRider = flying().jump().wait(0.5);
  expect(testRider.jump().body.velocity[2]).toBeLessThan(0);
  testRider.peak();
  expect(testRider.jump().wait(0.5).jump().body.velocity[2]).toBeGreaterThan(0);

  expect(flying({ doubleJump: false }).jump().body.velocity[2]).toBeLessThan(0);
});

test("steering in the air turns a rider, and adds no speed", () => {
  const testRider = flying({ airControl: 0.5 }).hold({ right: 1, ahead: 1, runs: true }, 0.4);
  expect(testRider.body.velocity[1]).toBeGreaterThan(200);
  expect(length(flat(testRider.body.velocity))).toBeCloseTo(800);
});

test("a fall is no faster than the top speed", () => {
  const testRider = new TestRider({}, { movement: { topSpeed: 900 } }).place([0, 0, 50_000]).wait(3);
  expect(testRider.body.velocity[2]).toBeCloseTo(-900);
});

test("a rider who is caught between two steep slopes can jump out", () => {
  const asset = "a".repeat(64);
  const testRider = new TestRider({ backdrop: { pit: { asset, content: "model", position: [0, 0, 100] } } });
  loadTriangles(
    testRider.editor,
    asset,
    [-1, 1].map((side) => [
      [0, -900, 0],
      [0, 900, 0],
      [side * 200, 0, 600],
    ]),
  );
  const bottom = testRider.place([10, 0, 400]).wait(2).jump().wait(2).feet[2];
  expect(testRider.jump().wait(0.35).feet[2]).toBeGreaterThan(bottom + 100);
});
