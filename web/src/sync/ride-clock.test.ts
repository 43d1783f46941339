import { expect, test } from "vitest";
import { RideClock } from "./ride-clock";

/** The server's stopwatch is 100 s ahead, and its ride began when ours read 0. */
function connected(snapshotDelay) {
  const local = { now: snapshotDelay };
  const clock = new RideClock(() => local.now);
  clock.reset({ epoch: 1, playing: true, time: 0, at: 100 });
  const ping = (out, back) => {
    const sent = local.now;
    local.now += out + back;
    clock.addPing(sent, sent + out + 100);
  };
  return { local, clock, ping };
}

test("the quickest trip each way decides, though no ping was quick both ways", () => {
  const { local, clock, ping } = connected(0.2);
  ping(0.075, 0.4);
  ping(0.3, 0.075);
  local.now += 10;
  expect(clock.now()).toBeCloseTo(local.now, 6);
});

test("a correction is slewed, so the ride never jumps or runs backwards", () => {
  const { local, clock, ping } = connected(0.3);
  ping(0.01, 0.4);
  ping(0.01, 0.01);
  for (let frame = 0; frame < 600; frame++) {
    const before = clock.now();
    local.now += 1 / 60;
    expect((clock.now() - before) * 60).toBeGreaterThan(0.9);
    expect(clock.now() - before).toBeLessThan(1.1 / 60);
  }
  expect(clock.now()).toBeCloseTo(local.now, 6);
});

test("after the computer has slept, it steps", () => {
  const { local, clock, ping } = connected(0);
  ping(0.01, 0.01);
  clock.addPing(local.now, local.now + 100 + 3600);
  expect(clock.now()).toBeCloseTo(local.now + 3600, 6);
});

test("a new connection to the same room keeps the estimate, and one to another room does not", () => {
  const { local, clock, ping } = connected(0.1);
  ping(0.1, 0.1);
  clock.reset({ epoch: 1, playing: true, time: 0.2, at: 100.2 });
  expect(clock.now()).toBeCloseTo(local.now, 6);

  clock.reset({ epoch: 2, playing: true, time: 0, at: 0 });
  expect(clock.now()).toBe(0);
});
