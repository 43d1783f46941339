import type { BakedTrack } from "../../core/ride/track";
import type { Curve } from "../../core/spline/curve";
import { pickRail } from "../picking/pick-rail";
import { pointNear } from "../shaping/offset";
import type { Editor } from "../state/editor";
import type { Camera, Pixel } from "../view/camera";
import type { Pointer, PointerTarget } from "./tool";

/** Within this many pixels of a point, a drag along the rail snaps to it. */
export const pointSnapRadius = 6;
/** Where points are dense, each catches no more than this share of a segment, so that the rest can be reached. */
const pointSnapShare = 0.15;
/** In pixels. The longer strides get over a stretch that is seen end on. */
const strides = [24, 6, 1.5, 0.3, 0.05, 0.01];
const maxSteps = 200;

/**
 * A position that slides along the rail after the pointer. It never jumps, so it keeps to its own pass at a
 * crossing.
 */
export class RailSlider {
  /** The offset from the pointer to the slider, since the press may be on a label beside it. */
  private readonly pointerOffset: Pixel;

  /** On a loop, `distance` counts on past the seam, in either direction. */
  constructor(
    private readonly camera: Camera,
    curve: Curve,
    private distance: number,
    pressedAt: Pixel,
  ) {
    const seen = camera.project(curve.positionAt(distance));
    this.pointerOffset = { x: seen.x - pressedAt.x, y: seen.y - pressedAt.y };
  }

  /** Goes along the rail for as long as that gets nearer to the pointer, and gives the distance reached. */
  moveTo(curve: Curve, pointer: Pixel): number {
    const { camera, pointerOffset } = this;
    const aim = { x: pointer.x + pointerOffset.x, y: pointer.y + pointerOffset.y };
    const gapAt = (distance: number) => camera.gapTo(curve.positionAt(distance), aim);

    for (const pixels of strides) {
      for (let step = 0; step < maxSteps; step++) {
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

/** Snaps a distance to a point, the grid or a whole centimetre, within the same lap. */
export function snapAlongRail({ camera, snapping }: Editor, curve: Curve, distance: number, pointer: Pointer): number {
  const along = curve.normalize(distance);
  const toPoint = curve.gapAlong(along, curve.knotDistance(pointNear(curve, along)));
  const segmentLength = curve.segments[curve.placeAt(along).segment]?.length ?? 0;
  const pull = Math.min(pointSnapRadius * camera.pixelSizeAt(curve.positionAt(along)), pointSnapShare * segmentLength);

  const rest = Math.abs(toPoint) <= pull ? along + toPoint : snapping.length(Math.round(along), pointer);
  return curve.closed ? distance + curve.gapAlong(along, rest) : curve.normalize(rest);
}

/** A spot on a rail. */
export interface RailTarget {
  readonly track: BakedTrack;
  readonly distance: number;
}

/** In pixels. These tools can mean nothing but the rail, so they need no careful aim. */
const pickRadius = 40;

export function railTargetAt(editor: Editor, pointer: Pointer): RailTarget | undefined {
  const rail = pickRail(editor.line, editor.camera, pointer, pickRadius);
  return rail && { track: rail.track, distance: snapAlongRail(editor, rail.track.curve, rail.distance, pointer) };
}

export function offTheRail({ notices }: Editor): PointerTarget {
  return { cursor: "not-allowed", click: () => notices.showRefusal("Point at a rail") };
}
