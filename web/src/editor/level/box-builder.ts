import type { Vec3 } from "../../core/document/records.generated";
import type { OrientedBox } from "../../core/math/oriented-box";
import { cross, distance, lerp, type MutableVec3, normalize, sub, upAxis } from "../../core/math/vec";
import { horizontalDirection } from "../../core/spline/heading";

/** Gathers the boxes that something is built of. The scene draws them, and riders collide with the same ones. */
export class BoxBuilder {
  readonly all: OrientedBox[] = [];

  /** An upright box from the level of `bottom` up to a spot. */
  column(top: Vec3, bottom: number, heading: Vec3, thickness: number): void {
    const height = top[2] - bottom;
    if (height > 0) {
      this.add([top[0], top[1], bottom + height / 2], heading, heading, [thickness, thickness, height]);
    }
  }

  /** A box from one spot to another, and `overlap` longer, to close the gaps between neighbours in a curve. */
  beam(from: Vec3, to: Vec3, width: number, height: number, overlap = 0): void {
    const span = sub(to, from);
    const heading: MutableVec3 = [1, 0, 0];
    if (horizontalDirection(span, heading)) {
      this.add(lerp(from, to, 0.5), normalize(span), heading, [distance(from, to) + overlap, width, height]);
    }
  }

  private add(middle: Vec3, forward: Vec3, heading: Vec3, size: Vec3): void {
    const right = normalize(cross(upAxis, heading));
    this.all.push({ middle, basis: [forward, right, cross(forward, right)], size });
  }
}
