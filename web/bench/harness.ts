import { readFileSync } from "node:fs";
import type { Layout, Vec3 } from "../src/core/document/records.generated";
import { layoutOf } from "../src/core/testing/layouts";

/** Reads what cmd/bench sends to standard input, and prints the figures for it to read back. */
export async function answer<Input>(measure: (input: Input) => object | Promise<object>): Promise<void> {
  const standardInput = 0;
  const figures = await measure(JSON.parse(readFileSync(standardInput, "utf8")));
  process.stdout.write(JSON.stringify(figures), () => process.exit());
}

export function layoutThrough(points: readonly Vec3[]): Layout {
  return layoutOf({ tracks: [{ id: "t", points: points.map((position) => ({ position })) }] });
}
