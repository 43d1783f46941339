import { Matrix4, Vector3 } from "three";
import type { Vec3 } from "../document/records.generated";
import { level } from "../ride/heading";
import { distance, lerp, type MutableVec3, normalize, sub } from "../ride/vec";
import { emptyPiece, type Piece } from "./batch";
import { extent, type Space } from "./space";

const matrix = new Matrix4();
const stretch = new Vector3();

/** Gathers a piece of boxes, as the matrices that stretch a unit shape about its middle. Sizes are in centimetres. */
export class Boxes {
  private readonly floats: number[] = [];

  constructor(private readonly space: Space) {}

  /** An upright box, whose size is along its heading, across it, and up. */
  upright(middle: Vec3, heading: Vec3, size: Vec3): void {
    this.add(middle, heading, heading, size);
  }

  /** An upright box from the level of `bottom` up to a spot. */
  column(top: Vec3, bottom: number, heading: Vec3, thickness: number): void {
    const height = top[2] - bottom;
    if (height > 0) {
      this.upright([top[0], top[1], bottom + height / 2], heading, [thickness, thickness, height]);
    }
  }

  /** A box from one spot to another, and `overlap` longer, to close the gaps between neighbours in a curve. */
  beam(from: Vec3, to: Vec3, width: number, height: number, overlap = 0): void {
    const span = sub(to, from);
    const heading: MutableVec3 = [1, 0, 0];
    if (level(span, heading)) {
      this.add(lerp(from, to, 0.5), normalize(span), heading, [distance(from, to) + overlap, width, height]);
    }
  }

  piece(): Piece {
    return this.floats.length > 0 ? new Float32Array(this.floats) : emptyPiece;
  }

  private add(middle: Vec3, forward: Vec3, heading: Vec3, size: Vec3): void {
    this.space.placement(middle, forward, heading, matrix).scale(extent(size, stretch));
    this.floats.push(...matrix.elements);
  }
}
