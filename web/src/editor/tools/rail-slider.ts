import type { Curve } from "../../core/spline/curve";
import { pointNear } from "../shaping/offset";
import type { Editor } from "../state/editor";
import { type Camera, type Pixel, pixelsBetween } from "../view/camera";
import type { Pointer } from "./tool";

/** Within this many pixels of a point, whatever slides along the rail clicks onto it. */
export const detent = 6;
/** Where points are dense, each catches no more than this share of a segment, so that the rest can be reached. */
const detentShare = 0.15;
/** In pixels. The longer strides get over a stretch that is seen end on. */
const strides = [24, 6, 1.5, 0.3, 0.05, 0.01];
const mostSteps = 200;

/** A bead on the rail, which the pointer pulls along. It never jumps, so it keeps to its own pass at a crossing. */
export class Bead {
  /** From the pointer to the bead, since the press may be on a label beside it. */
  private readonly slip: Pixel;

  /** On a loop, `distance` counts on past the seam, in either direction. */
  constructor(
    private readonly camera: Camera,
    curve: Curve,
    private distance: number,
    pressedAt: Pixel,
  ) {
    const seen = camera.project(curve.positionAt(distance));
    this.slip = { x: seen.x - pressedAt.x, y: seen.y - pressedAt.y };
  }

  /** Goes along the rail for as long as that gets nearer to the pointer, and gives the distance reached. */
  pull(curve: Curve, pointer: Pixel): number {
    const { camera, slip } = this;
    const aim = { x: pointer.x + slip.x, y: pointer.y + slip.y };
    const gapAt = (distance: number): number => {
      const seen = camera.project(curve.positionAt(distance));
      return seen.depth > 0 ? pixelsBetween(seen, aim) : Number.POSITIVE_INFINITY;
    };

    for (const pixels of strides) {
      for (let step = 0; step < mostSteps; step++) {
        const here = this.distance;
        const stride = pixels * camera.pixelSizeAt(curve.positionAt(here));
        const next = gapAt(here + stride) < gapAt(here - stride) ? here + stride : here - stride;
        if (gapAt(next) >= gapAt(here)) {
          break;
        }
        this.distance = curve.closed ? next : curve.normalize(next);
      }
    }
    return this.distance;
  }
}

/** Where something comes to rest near a distance, in the same lap: on a point, the grid, or a whole centimetre. */
export function settled({ camera, snapping }: Editor, curve: Curve, distance: number, pointer: Pointer): number {
  const along = curve.normalize(distance);
  const toPoint = curve.gapAlong(along, curve.knotDistance(pointNear(curve, along)));
  const segmentLength = curve.segments[curve.placeAt(along).segment]?.length ?? 0;
  const pull = Math.min(detent * camera.pixelSizeAt(curve.positionAt(along)), detentShare * segmentLength);

  const rest = Math.abs(toPoint) <= pull ? along + toPoint : snapping.length(Math.round(along), pointer);
  return curve.closed ? distance + curve.gapAlong(along, rest) : curve.normalize(rest);
}
