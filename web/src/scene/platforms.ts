import { BoxGeometry, Group, MeshLambertMaterial, type MeshLambertMaterialParameters } from "three";
import type { Station, Vec3 } from "../document/records.generated";
import { clamp } from "../ride/clamp";
import type { Curve } from "../ride/curve";
import type { Line } from "../ride/line";
import { add, cross, scale } from "../ride/vec";
import { type Gauge, gaugeOf, platformOf, type Stretch } from "../view/gauge";
import { upAxis } from "../view/ray";
import { Batch, type Piece } from "./batch";
import { Boxes } from "./boxes";
import { Cache } from "./cache";
import { palette } from "./palette";
import type { Space } from "./space";

const materials = {
  deck: { color: palette.deck },
  edge: { color: palette.deckEdge },
  frame: { color: palette.pylon },
  roof: { color: palette.roof },
} satisfies Record<string, MeshLambertMaterialParameters>;

type Part = keyof typeof materials;
const parts = Object.keys(materials) as Part[];

// In centimetres.
const deckWidth = 420;
const deckDepth = 35;
const edgeWidth = 30;
const doorGap = 15;
const roofWidth = 330;
const headroom = 40;
const sliceLength = 200;
const postSpacing = 800;

const mostSlices = 120;

/** Each station's deck and roof, in slices that follow the rail. */
export class Platforms extends Group {
  private readonly cache = new Cache<Station, Record<Part, Piece>>();
  private readonly batches = parts.map((part) => {
    return { part, batch: new Batch(new BoxGeometry(), new MeshLambertMaterial(materials[part])) };
  });

  constructor() {
    super();
    this.add(...this.batches.map(({ batch }) => batch));
  }

  update(line: Line, space: Space): void {
    const platforms = line.tracks.flatMap((track) => {
      const gauge = gaugeOf(line, track);
      const { curve } = track;
      return (curve.length > 0 ? track.stations : []).map((station) => {
        const stretch = platformOf(station, curve);
        const inputs = [space, gauge.hangOffset, gauge.width, gauge.height, ...railUnder(stretch, curve)];
        return this.cache.get(station.record, inputs, () => build(station.record, stretch, curve, gauge, space));
      });
    });
    for (const { part, batch } of this.batches) {
      batch.show(platforms.map((platform) => platform[part]));
    }
  }
}

/** Values that stay the same while the rail under a stretch does, though its distance from the start may not. */
function railUnder({ from, length }: Stretch, curve: Curve): unknown[] {
  const { segment: first, t } = curve.placeAt(from);
  const values: unknown[] = [Math.round(t * 1e6), length];

  let covered = curve.knotDistance(first) - curve.normalize(from);
  for (let i = 0; covered < length && i <= curve.segments.length; i++) {
    const segment = curve.segments[(first + i) % curve.segments.length];
    values.push(segment);
    covered += segment?.length ?? length;
  }
  return values;
}

function build(record: Station, stretch: Stretch, curve: Curve, gauge: Gauge, space: Space): Record<Part, Piece> {
  const [deck, edge, frame, roof] = [new Boxes(space), new Boxes(space), new Boxes(space), new Boxes(space)];
  const inner = gauge.width / 2 + doorGap;
  const outer = inner + deckWidth;
  const roofHeight = gauge.height + headroom;

  for (const side of { left: [-1], right: [1], both: [-1, 1] }[record.platformSide]) {
    /** The spot at a share of the way along, so far out from the rail and so far above the floor. */
    const at = (share: number, out: number, above: number): Vec3 => {
      const distance = stretch.from + share * stretch.length;
      const sideways = scale(cross(upAxis, curve.headingAt(distance)), side * out);
      return add(add(curve.positionAt(distance), sideways), [0, 0, above - gauge.hangOffset]);
    };

    const slices = clamp(Math.round(stretch.length / sliceLength), 1, mostSlices);
    const strip = (boxes: Boxes, out: number, above: number, width: number, depth: number): void => {
      for (let i = 0; i < slices; i++) {
        boxes.beam(at(i / slices, out, above), at((i + 1) / slices, out, above), width, depth, width / 20);
      }
    };
    strip(deck, inner + deckWidth / 2, -deckDepth / 2, deckWidth, deckDepth);
    strip(edge, inner + edgeWidth / 2 - 2, -deckDepth / 2, edgeWidth, deckDepth + 4);
    strip(roof, outer - roofWidth / 2 + 20, roofHeight, roofWidth, 14);
    strip(frame, outer - 10, 105, 8, 8);

    const bays = clamp(Math.round(stretch.length / postSpacing), 1, mostSlices);
    for (let i = 0; i <= bays; i++) {
      const share = 0.02 + (0.96 * i) / bays;
      const heading = curve.headingAt(stretch.from + share * stretch.length);
      const floor = at(share, outer - 25, 0);
      frame.column(add(floor, [0, 0, roofHeight]), floor[2], heading, 20);
      frame.column(at(share, inner + deckWidth * 0.6, -deckDepth / 2), 0, heading, 45);
    }
  }
  return { deck: deck.piece(), edge: edge.piece(), frame: frame.piece(), roof: roof.piece() };
}
