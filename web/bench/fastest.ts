const budgetMs = 1000;

/**
 * Repeats a batch for a second, and returns the seconds per operation of the fastest: other work on the
 * machine can only slow a batch down. Each batch has its own loop, so that the engine can optimise it alone.
 */
export function fastest(operations: number, batch: () => void): number {
  let leastMs = Infinity;
  for (const deadline = performance.now() + budgetMs; performance.now() < deadline; ) {
    const start = performance.now();
    batch();
    leastMs = Math.min(leastMs, performance.now() - start);
  }
  return leastMs / 1000 / operations;
}

/** Like `fastest`, for an operation that is slow enough for the call not to count. */
export function fastestOf(repeats: number, operation: () => void): number {
  return fastest(repeats, () => {
    for (let i = 0; i < repeats; i++) {
      operation();
    }
  });
}
