import { BoxGeometry, CylinderGeometry, Group, MeshLambertMaterial } from "three";
import type { Block } from "../../core/document/records.generated";
import { orientedBoxOf } from "../../core/math/oriented-box";
import { GeometryCache } from "../../editor/level/geometry-cache";
import { Batch, type Piece } from "./batch";
import { pieceOf } from "./boxes";
import { palette } from "./palette";
import type { Space } from "./space";

/** The greybox round the line. */
export class Blocks extends Group {
  private readonly cache = new GeometryCache<Block, Piece>();
  private readonly batches: Record<Block["shape"], Batch>;
  private shown: { blocks: readonly Block[]; space: Space } | undefined;

  constructor() {
    super();
    const material = new MeshLambertMaterial({ color: palette.block });
    this.batches = {
      box: new Batch(new BoxGeometry(), material),
      cylinder: new Batch(new CylinderGeometry(0.5, 0.5, 1, 40), material),
    };
    this.add(...Object.values(this.batches));
  }

  update(blocks: readonly Block[], space: Space): void {
    if (this.shown?.blocks === blocks && this.shown.space === space) {
      return;
    }
    this.shown = { blocks, space };
    for (const [shape, batch] of Object.entries(this.batches)) {
      const own = blocks.filter((block) => block.shape === shape);
      batch.show(
        own.map((block) => this.cache.get(block, [space], () => pieceOf({ all: [orientedBoxOf(block)] }, space))),
      );
    }
  }
}
