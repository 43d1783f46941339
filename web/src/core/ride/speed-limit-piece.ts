import { clamp } from "../math/clamp";

/** A `Phase` at a place on its leg. */
export interface Piece {
  readonly start: number;
  readonly end: number;
  readonly from: number;
  readonly to: number;
  readonly exponent: number;
}

/** Enough bisections to reach the last bit of a float. */
const halvings = 56;

export function steady(start: number, end: number, speed: number): Piece {
  return { start, end, from: speed, to: speed, exponent: 1 };
}

/** The quantity that is linear along a piece: speed^(1/exponent). */
function base({ start, end, from, to, exponent }: Piece, x: number): number {
  const fraction = (x - start) / (end - start);
  return (1 - fraction) * from ** (1 / exponent) + fraction * to ** (1 / exponent);
}

export function speedAt(piece: Piece, x: number): number {
  const { start, end, from, to, exponent } = piece;
  if (x <= start || from === to) {
    return from;
  }
  if (x >= end) {
    return to;
  }
  return clamp(base(piece, x) ** exponent, Math.min(from, to), Math.max(from, to));
}

/** Where a piece has a speed that lies between its ends'. */
export function reaches(piece: Piece, speed: number): number {
  const { start, end, exponent } = piece;
  const first = base(piece, start);
  const fraction = (speed ** (1 / exponent) - first) / (base(piece, end) - first);
  return Math.min(start + fraction * (end - start), end);
}

export function between(piece: Piece, start: number, end: number): Piece {
  return { start, end, from: speedAt(piece, start), to: speedAt(piece, end), exponent: piece.exponent };
}

/**
 * Where two pieces cross, between start and end.
 *
 * The logarithm of their ratio has the slope eₚ·sₚ/bₚ − e_q·s_q/b_q, for bases
 * b with slopes s. Cleared of its fractions that is linear, so the ratio turns
 * at most once, and on each side of the turn the pieces cross at most once.
 */
export function crossings(p: Piece, q: Piece, start: number, end: number): number[] {
  const pRise = p.exponent * (base(p, end) - base(p, start));
  const qRise = q.exponent * (base(q, end) - base(q, start));
  const turnStart = pRise * base(q, start) - qRise * base(p, start);
  const turnEnd = pRise * base(q, end) - qRise * base(p, end);

  const gap = (x: number) => speedAt(p, x) - speedAt(q, x);
  if (!oppositeSigns(turnStart, turnEnd)) {
    return rootBetween(gap, start, end);
  }
  const turn = Math.min(start + ((end - start) * turnStart) / (turnStart - turnEnd), end);
  return [...rootBetween(gap, start, turn), ...rootBetween(gap, turn, end)];
}

function oppositeSigns(a: number, b: number): boolean {
  return Math.sign(a) * Math.sign(b) < 0;
}

/** Bisects for the root of a function that has at most one between start and end. */
function rootBetween(f: (x: number) => number, start: number, end: number): [] | [number] {
  if (!oppositeSigns(f(start), f(end))) {
    return [];
  }

  const risesThroughRoot = f(start) < 0;
  let low = start;
  let high = end;
  for (let i = 0; i < halvings; i++) {
    const middle = (low + high) / 2;
    if (f(middle) < 0 === risesThroughRoot) {
      low = middle;
    } else {
      high = middle;
    }
  }
  return [(low + high) / 2];
}
