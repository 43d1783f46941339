import { dot } from "../math/vec";
import type { Cubic } from "./cubic";

/** A quintic on [0, 1], in the Bernstein basis. */
export type Bernstein = [number, number, number, number, number, number];

export function newBernstein(): Bernstein {
  return [0, 0, 0, 0, 0, 0];
}

/** Writes P(t)·P′(t): half the slope of the squared gap to the origin. */
export function gapSlope({ a, b, c, d }: Cubic, out: Bernstein): Bernstein {
  const k0 = dot(a, b);
  const k1 = 2 * dot(a, c) + dot(b, b);
  const k2 = 3 * (dot(a, d) + dot(b, c));
  const k3 = 4 * dot(b, d) + 2 * dot(c, c);
  const k4 = 5 * dot(c, d);
  const k5 = 3 * dot(d, d);

  out[0] = k0;
  out[1] = k0 + 0.2 * k1;
  out[2] = k0 + 0.4 * k1 + 0.1 * k2;
  out[3] = k0 + 0.6 * k1 + 0.3 * k2 + 0.1 * k3;
  out[4] = k0 + 0.8 * k1 + 0.6 * k2 + 0.4 * k3 + 0.2 * k4;
  out[5] = k0 + k1 + k2 + k3 + k4 + k5;
  return out;
}

/** Counts zero as positive. */
export function signChanges(polynomial: Bernstein): number {
  let changes = 0;
  let negative = polynomial[0] < 0;
  for (const coefficient of polynomial) {
    if (coefficient < 0 !== negative) {
      negative = !negative;
      changes++;
    }
  }
  return changes;
}

/** Splits a polynomial at ½, by de Casteljau's construction. The right half takes its place. */
export function splitOffLeft(polynomial: Bernstein, left: Bernstein): void {
  for (let row = 0; row < left.length; row++) {
    left[row] = polynomial[0];
    for (let i = 0; i < polynomial.length - 1 - row; i++) {
      polynomial[i] = ((polynomial[i] ?? 0) + (polynomial[i + 1] ?? 0)) / 2;
    }
  }
}
