import { type BufferGeometry, DynamicDrawUsage, InstancedBufferAttribute, InstancedMesh, type Material } from "three";

/** The 4 × 4 matrices of some instances, end to end. A piece never changes, so it is known by its identity. */
export type Piece = Float32Array;

export const floatsPerInstance = 16;
export const emptyPiece: Piece = new Float32Array(0);

/** Any number of copies of one shape, in one draw call. Only the pieces that are new or have shifted are uploaded. */
export class Batch extends InstancedMesh {
  private pieces: readonly Piece[] = [];

  constructor(geometry: BufferGeometry, material: Material) {
    super(geometry, material, 0);
    this.castShadow = true;
    this.receiveShadow = true;
    // Its bounds would have to be worked out again after every edit, and it is nearly always in view.
    this.frustumCulled = false;
  }

  show(pieces: readonly Piece[]): void {
    const total = pieces.reduce((sum, piece) => sum + piece.length, 0);
    if (total > this.instanceMatrix.array.length) {
      this.grow(total * 2);
    }

    let offset = 0;
    let oldOffset = 0;
    let dirtyFrom = total;
    let dirtyTo = 0;
    for (const [i, piece] of pieces.entries()) {
      const old = this.pieces[i];
      if (piece.length > 0 && (piece !== old || offset !== oldOffset)) {
        this.instanceMatrix.array.set(piece, offset);
        dirtyFrom = Math.min(dirtyFrom, offset);
        dirtyTo = offset + piece.length;
      }
      offset += piece.length;
      oldOffset += old?.length ?? 0;
    }

    this.pieces = pieces;
    this.count = total / floatsPerInstance;
    this.visible = total > 0;
    if (dirtyTo > dirtyFrom) {
      this.instanceMatrix.addUpdateRange(dirtyFrom, dirtyTo - dirtyFrom);
      this.instanceMatrix.needsUpdate = true;
    }
  }

  private grow(floats: number): void {
    this.dispose(); // This frees the old buffer alone.
    this.instanceMatrix = new InstancedBufferAttribute(new Float32Array(floats), floatsPerInstance);
    this.instanceMatrix.setUsage(DynamicDrawUsage);
    this.pieces = [];
  }
}
