import { type Key, keyOf } from "../document/key";
import type { Vec3 } from "../document/records.generated";
import { clamp } from "../ride/clamp";
import { grinds } from "../ride/grind";
import type { Line } from "../ride/line";
import type { Segment } from "../ride/segment";
import type { BakedTrack } from "../ride/track";
import { distance, lerp } from "../ride/vec";
import { type Camera, type Pixel, pixelsBetween } from "../view/camera";

export interface RailHit {
  readonly part: "rail";
  readonly key: Key<"track">;
  readonly track: BakedTrack;
  readonly distance: number;
  readonly position: Vec3;
  /** How far it is seen from the pointer, in pixels. */
  readonly gap: number;
}

/** Each round looks at this many spots, and the next one between the best spot's neighbours. */
const spotsPerRound = 16;
const rounds = 5;

/** The spot on any rail that is seen nearest to a pixel, if one is within reach or the pixel is on its tube. */
export function pickRail(line: Pick<Line, "tracks">, camera: Camera, pixel: Pixel, reach: number): RailHit | undefined {
  let best: RailHit | undefined;
  for (const track of line.tracks) {
    const thickness = grinds(track) ? track.record.grindRadius : 0;
    for (const [index, segment] of track.curve.segments.entries()) {
      const limit = best?.gap ?? reach;
      if (!mayComeWithin(segment, thickness, camera, pixel, limit)) {
        continue;
      }
      const { t, gap } = nearestOn(segment, camera, pixel);
      const position = segment.positionAt(t);
      if (gap < (best?.gap ?? Math.max(reach, thickness / camera.pixelSizeAt(position)))) {
        const place = { distance: track.curve.distanceOf(index, t), position };
        best = { part: "rail", key: keyOf("track", track.id), track, gap, ...place };
      }
    }
  }
  return best;
}

/** Rules out a segment by the sphere round its box. */
function mayComeWithin({ low, high }: Segment, margin: number, camera: Camera, pixel: Pixel, reach: number): boolean {
  const radius = distance(low, high) / 2 + margin;
  const middle = camera.project(lerp(low, high, 0.5));
  if (!camera.viewpoint.orthographic && middle.depth < 2 * radius) {
    return middle.depth > -radius;
  }
  // Three times the plain size covers the sphere's near side, and its stretching at the edge of the view.
  return pixelsBetween(middle, pixel) < reach + (3 * radius * camera.focalLength) / middle.depth;
}

function nearestOn(segment: Segment, camera: Camera, pixel: Pixel): { t: number; gap: number } {
  const best = { t: 0.5, gap: Number.POSITIVE_INFINITY };
  let span = 1;
  for (let round = 0; round < rounds; round++) {
    const from = best.t - span / 2;
    for (let spot = 0; spot <= spotsPerRound; spot++) {
      const t = clamp(from + (span * spot) / spotsPerRound, 0, 1);
      const seen = camera.project(segment.positionAt(t));
      const gap = pixelsBetween(seen, pixel);
      if (seen.depth > 0 && gap < best.gap) {
        best.t = t;
        best.gap = gap;
      }
    }
    span *= 2 / spotsPerRound;
  }
  return best;
}
