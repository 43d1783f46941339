import { BoxGeometry, Group, MeshLambertMaterial, type MeshLambertMaterialParameters } from "three";
import type { Station } from "../../core/document/records.generated";
import { itemAt } from "../../core/math/list";
import type { Line } from "../../core/ride/line";
import { gaugeOf } from "../../editor/level/gauge";
import { GeometryCache } from "../../editor/level/geometry-cache";
import { buildPlatform, type Platform, platformSpanOf, railUnder, sliceCount } from "../../editor/level/platform";
import { chunkOfBoxes, InstanceBatch, type InstanceChunk } from "./instance-batch";
import { palette } from "./palette";
import type { SceneSpace } from "./scene-space";

const materials = {
  deck: { color: palette.deck },
  edge: { color: palette.deckEdge },
  frame: { color: palette.pylon },
  roof: { color: palette.roof },
} satisfies Record<Part, MeshLambertMaterialParameters>;

type Part = keyof Platform;
const parts = Object.keys(materials) as Part[];

/** Every station's platform, in one draw call for each part. */
export class Platforms extends Group {
  private readonly cache = new GeometryCache<Station, InstanceChunk[]>();
  private readonly batches = parts.map(
    (part) => new InstanceBatch(new BoxGeometry(), new MeshLambertMaterial(materials[part])),
  );

  constructor() {
    super();
    this.add(...this.batches);
  }

  update(line: Line, space: SceneSpace): void {
    const platforms = line.tracks.flatMap((track) => {
      const gauge = gaugeOf(line, track);
      const { curve } = track;
      return (curve.length > 0 ? track.stations : []).map((station) => {
        const stretch = platformSpanOf(station, curve);
        const slices = sliceCount(stretch, gauge);
        const inputs = [space, gauge.hangOffset, gauge.width, gauge.height, slices, ...railUnder(stretch, curve)];
        return this.cache.get(station.record, inputs, () => {
          const platform = buildPlatform(station.record, stretch, curve, gauge);
          return parts.map((part) => chunkOfBoxes(platform[part].all, space));
        });
      });
    });
    for (const [i, batch] of this.batches.entries()) {
      batch.show(platforms.map((chunks) => itemAt(chunks, i)));
    }
  }
}
