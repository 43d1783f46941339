import type { BufferGeometry } from "three";

/** Each takes a few milliseconds to make. */
const mostDetailed = 500;

/** The geometry of all trains' wagons. Those that are alike share one, by its description, while any has a use for it. */
export class WagonShapes {
  private readonly shapes = new Map<string, { readonly geometry: BufferGeometry; uses: number }>();

  /** Whether there are so many that any further body should be a plain one. */
  get isCrowded(): boolean {
    return this.shapes.size >= mostDetailed;
  }

  /** Each call is to be matched by one of `release`. */
  take(description: string, make: () => BufferGeometry): BufferGeometry {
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
