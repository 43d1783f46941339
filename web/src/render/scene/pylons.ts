import { BoxGeometry, MeshLambertMaterial } from "three";
import type { Line } from "../../core/ride/line";
import type { Segment } from "../../core/spline/segment";
import { gaugeOf, hangs } from "../../editor/level/gauge";
import { GeometryCache } from "../../editor/level/geometry-cache";
import { buildPylons, pylonCount } from "../../editor/level/pylons";
import { Batch, emptyPiece, type Piece } from "./batch";
import { pieceOf } from "./boxes";
import { palette } from "./palette";
import type { Space } from "./space";

/** Each segment has its own pylons, so a drag moves only those that are near it. */
export class Pylons extends Batch {
  private readonly cache = new GeometryCache<Segment, Piece>();

  constructor() {
    super(new BoxGeometry(), new MeshLambertMaterial({ color: palette.pylon }));
  }

  update(line: Line, space: Space): void {
    const pieces: Piece[] = [];
    for (const track of line.tracks) {
      const gauge = gaugeOf(line, track);
      for (const [index, segment] of track.curve.segments.entries()) {
        const count = pylonCount(track, index, gauge);
        const build = () => pieceOf(buildPylons(segment, count, gauge), space);
        pieces.push(
          count === 0 ? emptyPiece : this.cache.get(segment, [space, count, hangs(gauge), gauge.width], build),
        );
      }
    }
    this.show(pieces);
  }
}
