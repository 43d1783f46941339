import { itemAt } from "../math/list";
import { between, crossings, type Piece, reaches, speedAt, steady } from "./speed-limit-piece";

/** A speed limit over a whole leg: pieces that run from 0 to its length. */
export type Limit = readonly Piece[];

/**
 * Makes a limit from pieces that follow one another anywhere along the line. It cuts
 * them to the leg, fills the rest with the ceiling, and raises them to the floor.
 */
export function newLimit(length: number, floor: number, ceiling: number, pieces: readonly Piece[]): Limit {
  const limit: Piece[] = [];
  let reached = 0;
  for (const piece of pieces) {
    const start = Math.max(piece.start, reached);
    const end = Math.min(piece.end, length);
    if (start < end) {
      append(limit, steady(reached, start, ceiling));
      appendFloored(limit, between(piece, start, end), floor);
      reached = end;
    }
  }
  append(limit, steady(reached, length, ceiling));
  return limit;
}

function appendFloored(limit: Piece[], piece: Piece, floor: number): void {
  const { start, end, from, to } = piece;
  if (from >= floor && to >= floor) {
    append(limit, piece);
  } else if (from <= floor && to <= floor) {
    append(limit, steady(start, end, floor));
  } else if (from < floor) {
    const x = reaches(piece, floor);
    append(limit, steady(start, x, floor));
    append(limit, { ...piece, start: x, from: floor });
  } else {
    const x = reaches(piece, floor);
    append(limit, { ...piece, end: x, to: floor });
    append(limit, steady(x, end, floor));
  }
}

/** Appends a piece, unless it is empty. Two at one steady speed become one. */
function append(limit: Piece[], piece: Piece): void {
  if (piece.end <= piece.start) {
    return;
  }
  const last = limit.at(-1);
  if (last && piece.from === piece.to && last.from === piece.from && last.to === piece.from) {
    limit[limit.length - 1] = { ...last, end: piece.end };
  } else {
    limit.push(piece);
  }
}

/** Merges limits in pairs, so that many zones cost n·log n. */
export function lowestOf(limits: readonly Limit[]): Limit {
  if (limits.length === 1) {
    return itemAt(limits, 0);
  }
  const middle = limits.length >> 1;
  return lowerOf(lowestOf(limits.slice(0, middle)), lowestOf(limits.slice(middle)));
}

/** Whichever limit is lower at each distance. */
function lowerOf(first: Limit, second: Limit): Limit {
  const merged: Piece[] = [];
  let lowest = itemAt(first, 0); // the piece that has been lowest since runStart
  let runStart = 0;
  let x = 0;

  for (let i = 0, j = 0; i < first.length && j < second.length; ) {
    const a = itemAt(first, i);
    const b = itemAt(second, j);
    const end = Math.min(a.end, b.end);
    for (const cut of [...crossings(a, b, x, end), end]) {
      const middle = (x + cut) / 2;
      const lower = speedAt(b, middle) < speedAt(a, middle) ? b : a;
      if (lower !== lowest) {
        append(merged, between(lowest, runStart, x));
        lowest = lower;
        runStart = x;
      }
      x = cut;
    }

    if (a.end === end) {
      i++;
    }
    if (b.end === end) {
      j++;
    }
  }
  append(merged, between(lowest, runStart, x));
  return merged;
}
