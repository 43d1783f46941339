import { BoxGeometry, CylinderGeometry, Group, MeshLambertMaterial } from "three";
import type { Block } from "../../core/document/records.generated";
import { orientedBoxOf } from "../../core/math/oriented-box";
import { GeometryCache } from "../../editor/level/geometry-cache";
import { chunkOfBoxes, InstanceBatch, type InstanceChunk } from "./instance-batch";
import { palette } from "./palette";
import type { SceneSpace } from "./scene-space";

/** Draws the layout's greybox blocks. */
export class Blocks extends Group {
  private readonly cache = new GeometryCache<Block, InstanceChunk>();
  private readonly batches: Record<Block["shape"], InstanceBatch>;
  private shown: { blocks: readonly Block[]; space: SceneSpace } | undefined;

  constructor() {
    super();
    const material = new MeshLambertMaterial({ color: palette.block });
    this.batches = {
      box: new InstanceBatch(new BoxGeometry(), material),
      cylinder: new InstanceBatch(new CylinderGeometry(0.5, 0.5, 1, 40), material),
    };
    this.add(...Object.values(this.batches));
  }

  update(blocks: readonly Block[], space: SceneSpace): void {
    if (this.shown?.blocks === blocks && this.shown.space === space) {
      return;
    }
    this.shown = { blocks, space };
    for (const [shape, batch] of Object.entries(this.batches)) {
      const own = blocks.filter((block) => block.shape === shape);
      batch.show(own.map((block) => this.cache.get(block, [space], () => chunkOfBoxes([orientedBoxOf(block)], space))));
    }
  }
}
