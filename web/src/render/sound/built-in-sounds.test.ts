import { expect, test } from "vitest";
import { synthesise } from "./built-in-sounds";

/** The largest step between neighbours, from one index up to another, round the loop. */
function largestStep(samples: Float32Array, from: number, to: number): number {
  let largest = 0;
  for (let i = from; i < to; i++) {
    largest = Math.max(largest, Math.abs(samples[(i + 1) % samples.length] - samples[i]));
  }
  return largest;
}

test.each(["engine", "brake"] as const)("the %s loops without a click", (name) => {
  const samples = synthesise(name);
  const last = samples.length - 1;
  expect(largestStep(samples, last, last + 1)).toBeLessThan(largestStep(samples, 0, last));
});

test("the departure starts and ends in silence, and peaks at full scale", () => {
  const samples = synthesise("departure");
  expect(samples[0]).toBe(0);
  expect(samples.at(-1)).toBeCloseTo(0, 4);
  expect(Math.max(...samples.map(Math.abs))).toBe(1);
});
