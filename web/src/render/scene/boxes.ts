import { Matrix4, Vector3 } from "three";
import type { BoxBuilder } from "../../editor/level/box-builder";
import { emptyPiece, floatsPerInstance, type Piece } from "./batch";
import { extent, type Space } from "./space";

const matrix = new Matrix4();
const stretch = new Vector3();

/** Boxes as the matrices that stretch a unit shape about its middle. */
export function pieceOf({ all }: Pick<BoxBuilder, "all">, space: Space): Piece {
  const piece = all.length > 0 ? new Float32Array(all.length * floatsPerInstance) : emptyPiece;
  for (const [i, { middle, basis, size }] of all.entries()) {
    space.oriented(middle, basis, matrix).scale(extent(size, stretch));
    matrix.toArray(piece, i * floatsPerInstance);
  }
  return piece;
}
