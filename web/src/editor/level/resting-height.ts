// What a crate can rest on: the level, a station's platform, another crate or the ground.

import { type Key, keyOf } from "../../core/document/key";
import type { Vec3 } from "../../core/document/records.generated";
import { minBy } from "../../core/math/list";
import { type OrientedBox, orientedBoxOf } from "../../core/math/oriented-box";
import { hitOrientedBox, pointAlong, type Ray } from "../../core/math/ray";
import { cross, dot, length, normalize, sub } from "../../core/math/vec";
import type { Line } from "../../core/ride/line";
import { boxOfCrate } from "../view/record-bounds";
import { gaugeOf } from "./gauge";
import { contactTolerance, type Level } from "./level";
import { buildPlatform, platformSpanOf, reachOfPlatform } from "./platform";

/** Says which records are to be passed through. */
type Skip = (key: Key) => boolean;

/** Where a ray first meets the top of a platform or a crate. Like the level's walls, their sides let it through. */
export function hitPlatformOrCrate(line: Line, ray: Ray, skip?: Skip): Vec3 | undefined {
  const crates = line.layout.crates.filter(({ id }) => !skip?.(keyOf("crate", id)));
  const boxes = [...slabsNear(line, ray), ...crates.map((crate) => orientedBoxOf(boxOfCrate(crate)))];
  const depths = boxes.flatMap((box) => {
    const depth = hitOrientedBox(ray, box);
    return depth !== undefined && isOnTop(pointAlong(ray, depth), box) ? [depth] : [];
  });
  const first = minBy(depths, (depth) => depth);
  return first === undefined ? undefined : pointAlong(ray, first);
}

/** The height at which a crate that is let go at a position comes to rest. */
export function restingHeight(line: Line, level: Level, position: Vec3, skip?: Skip): number {
  const ray: Ray = { origin: position, direction: [0, 0, -1], minDepth: -contactTolerance };
  const ledge = hitPlatformOrCrate(line, ray, skip);
  return Math.max(level.heightUnder(position, skip), ledge?.[2] ?? Number.NEGATIVE_INFINITY);
}

function isOnTop(spot: Vec3, { middle, basis, size }: OrientedBox): boolean {
  return dot(sub(spot, middle), basis[2]) > size[2] / 2 - contactTolerance;
}

/** The decks and roofs that a ray may meet. Only those are built, since this follows the pointer. */
function slabsNear(line: Line, { origin, direction }: Ray): OrientedBox[] {
  const way = normalize(direction);
  return line.tracks.flatMap((track) => {
    const { curve, stations } = track;
    if (curve.length === 0 || stations.length === 0) {
      return [];
    }
    const gauge = gaugeOf(line, track);
    return stations.flatMap((station) => {
      const span = platformSpanOf(station, curve);
      const middle = curve.positionAt(span.from + span.length / 2);
      if (length(cross(sub(middle, origin), way)) > reachOfPlatform(span, gauge)) {
        return [];
      }
      const { deck, roof } = buildPlatform(station.record, span, curve, gauge);
      return [...deck.all, ...roof.all];
    });
  });
}
