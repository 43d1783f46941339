import type { BufferGeometry } from "three";

/** Each detailed body takes a few milliseconds to build. */
const maxDetailed = 500;

/** Shares one geometry among wagons that are alike, and disposes of it when the last one releases it. */
export class WagonGeometryCache {
  private readonly shapes = new Map<string, { readonly geometry: BufferGeometry; uses: number }>();

  /** Whether there are so many that any further body should be a plain one. */
  get isFull(): boolean {
    return this.shapes.size >= maxDetailed;
  }

  /** Each call is to be matched by one of `release`. */
  acquire(description: string, make: () => BufferGeometry): BufferGeometry {
    const shape = this.shapes.get(description) ?? { geometry: make(), uses: 0 };
    this.shapes.set(description, shape);
    shape.uses += 1;
    return shape.geometry;
  }

  release(description: string): void {
    const shape = this.shapes.get(description);
    if (shape && shape.uses > 1) {
      shape.uses -= 1;
    } else {
      shape?.geometry.dispose();
      this.shapes.delete(description);
    }
  }
}
