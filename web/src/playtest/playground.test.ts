// Each note in the playground sample asks for something that can be done, with the default movement.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { create } from "../core/document/op";
import { TestRider } from "./testing/test-rider";

const sample = JSON.parse(readFileSync(new URL("../../../editor/samples/playground.json", import.meta.url), "utf8"));
const running = { ahead: 1, runs: true };

function playground() {
  const testRider = new TestRider();
  const blocks = sample.blocks.map(({ id, ...fields }) => create({ kind: "block", id }, fields));
  const tracks = sample.tracks.flatMap(({ id: track, points, ...fields }) => [
    create({ kind: "track", id: track }, fields),
    ...points.map(({ id, ...point }) => create({ kind: "point", track, id }, point)),
  ]);
  testRider.edit(...blocks, ...tracks);
  return testRider;
}

/** Runs to an edge, jumps, and gives the movement modes on the way down. */
function leap(testRider, isAtEdge, inTheAir = () => {}) {
  const modes = new Set();
  testRider.until(isAtEdge, running);
  inTheAir(testRider.jump(running));
  testRider.until(() => modes.add(testRider.mode).has("walking"), running, 60);
  return modes;
}

test("the wall carries a runner over a gap that is too wide to jump", () => {
  const [byWall, inOpen] = [-3455, -3000].map((x) => playground().place([x, 900, 301], { yaw: 90 }));
  expect(leap(byWall, () => byWall.feet[1] > 1550)).toContain("wallRunning");
  leap(inOpen, () => inOpen.feet[1] > 1550);
  expect([byWall.feet[2], inOpen.feet[2]].map(Math.round)).toEqual([300, 0]);
});

test("the gap to the launch pad takes two jumps", () => {
  const [once, twice] = [0, 1].map(() => playground().place([-3000, 3400, 301]));
  const jumpAgain = (testRider) => testRider.hold(running, 0.5).jump(running);
  leap(once, () => once.feet[0] > -2330);
  leap(twice, () => twice.feet[0] > -2330, jumpAgain);
  expect([once.feet[2], twice.feet[2]].map(Math.round)).toEqual([0, 300]);
});

test("a second jump from the launch pad flies to the loop rail, which leads to the lookout", () => {
  const testRider = playground().place([-900, 3400, 301]).wait(0.2);
  testRider.jump().wait(0.2).jump();
  expect(testRider.mode).toBe("homing");
  testRider.until(() => testRider.mode === "walking");
  expect(testRider.feet).toEqual([expect.closeTo(15_000, -3), expect.closeTo(6500, -3), expect.closeTo(1000, 0)]);
});

test("the gravity rail's hill is cleared by whoever crouches on the way down", () => {
  const testRider = playground().place([14_700, 7200, 1001], { yaw: 175 }).wait(0.2);
  testRider.jump().wait(0.2).jump();
  testRider.until(() => testRider.feet[0] < 8000, { crouches: true });
  testRider.until(() => testRider.mode === "walking");
  expect(testRider.feet[0]).toBeLessThan(1000);
});
