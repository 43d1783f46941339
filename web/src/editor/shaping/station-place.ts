// A station's stop and its platform are both measured from its anchor: its point, or the
// rail nearest to its position. These functions give the record that puts the two at a place.

import type { Station, Vec3 } from "../../core/document/records.generated";
import { itemAt } from "../../core/math/list";
import { roundOff, roundOffVector } from "../../core/math/rounding";
import type { BakedStation, BakedTrack } from "../../core/ride/track";
import type { Curve } from "../../core/spline/curve";
import { areAboutSameDistance, offsetTo, pointNear } from "./offset";

/** Two normalized distances on a track. */
export interface StationPlace {
  readonly platform: number;
  readonly stop: number;
}

type HandPlaced = Station & { readonly position: Vec3 };

export function placeOfStation({ platform, distance }: BakedStation): StationPlace {
  return { platform, stop: distance };
}

/** The place of a station whose platform is moved to a distance, and whose stop goes along. */
export function placeWithPlatformAt(record: Station, curve: Curve, platform: number): StationPlace {
  const { offset, platformOffset = 0 } = record;
  return { platform: curve.normalize(platform), stop: curve.normalize(platform + offset - platformOffset) };
}

/** The station, tied to a point. By default that is the one nearest to its platform. */
export function pinnedAt(
  record: Station,
  { record: track, curve }: BakedTrack,
  place: StationPlace,
  index = pointNear(curve, place.platform),
): Station {
  const pinned = { ...record, point: itemAt(track.points, index).id, position: undefined };
  return measuredFrom(curve.knotDistance(index), pinned, curve, place);
}

/** The station as a hand-placed one. One that followed a point is put on the rail over its platform. */
export function unpinned(station: BakedStation, curve: Curve): HandPlaced {
  const { record } = station;
  if (record.position) {
    return { ...record, position: record.position };
  }
  const { offset, platformOffset = 0 } = record;
  const position = roundOffVector(curve.positionAt(station.platform));
  return {
    ...record,
    point: undefined,
    position,
    offset: roundOff(offset - platformOffset),
    platformOffset: undefined,
  };
}

/** A hand-placed station at a place. It is pinned instead if it would snap to other rail that is nearer. */
export function handPlacedAt(record: Station, track: BakedTrack, anchor: number, place: StationPlace): Station {
  const { curve } = track;
  const snappedPlatform = curve.normalize(anchor + (record.platformOffset ?? 0));
  if (!areAboutSameDistance(curve, snappedPlatform, place.platform)) {
    return pinnedAt(record, track, place);
  }
  return { ...record, offset: offsetTo(curve, anchor, place.stop, record.offset) };
}

export function measuredFrom(anchor: number, record: Station, curve: Curve, { platform, stop }: StationPlace): Station {
  const offset = offsetTo(curve, anchor, stop, record.offset);
  const platformOffset = offsetTo(curve, anchor, platform, record.platformOffset ?? 0);
  return { ...record, offset, platformOffset: platformOffset === 0 ? undefined : platformOffset };
}
