// Zones and markers are both anchored: kept on the rail by a point, and an offset from it.

import { findRecord, type Key, keyOf } from "../document/key";
import type { Marker, Vec3, Zone } from "../document/records.generated";
import type { Curve } from "../spline/curve";
import type { Line } from "./line";
import type { BakedTrack } from "./track";

export type AnchoredKind = "zone" | "marker";

/** A zone or a marker, as the stretch of rail that it covers. A marker covers none. */
export interface Anchored<R = Zone | Marker> {
  readonly key: Key<AnchoredKind>;
  readonly record: R;
  readonly track: BakedTrack;
  readonly from: number;
  /** No more than there is rail for. On a loop it may reach across the seam. */
  readonly length: number;
  /** The position of `from`. */
  readonly position: Vec3;
}

interface AnchoredIndex {
  /** Both are in order along the rail. */
  readonly zones: readonly Anchored<Zone>[];
  readonly markers: readonly Anchored<Marker>[];
  readonly byId: Record<AnchoredKind, ReadonlyMap<string, Anchored>>;
}

/** A baked track never changes, and every frame and every move of the pointer asks for this. */
const indexes = new WeakMap<BakedTrack, AnchoredIndex>();

export function isAnchored(key: Key): key is Key<AnchoredKind> {
  return key.kind === "zone" || key.kind === "marker";
}

export function zonesOn(track: BakedTrack): readonly Anchored<Zone>[] {
  return indexOf(track).zones;
}

export function markersOn(track: BakedTrack): readonly Anchored<Marker>[] {
  return indexOf(track).markers;
}

export function findAnchored(line: Line, key: Key): Anchored | undefined {
  if (!isAnchored(key)) {
    return undefined;
  }
  const track = line.track(findRecord(line.layout, key)?.track ?? "");
  return track && indexOf(track).byId[key.kind].get(key.id);
}

/** How much rail there is ahead of a distance: up to the end, or once round a loop. */
function railAhead(curve: Curve, from: number): number {
  return curve.closed ? curve.length : curve.length - from;
}

function indexOf(track: BakedTrack): AnchoredIndex {
  const known = indexes.get(track);
  if (known) {
    return known;
  }

  const { curve } = track;
  const place = <R extends Zone | Marker>(kind: AnchoredKind, record: R, from: number, reach: number): Anchored<R> => {
    const length = Math.min(reach, railAhead(curve, from));
    return { key: keyOf(kind, record.id), record, track, from, length, position: curve.positionAt(from) };
  };
  const zones = track.zones.map(({ record, start }) => place("zone", record, start, record.length));
  const markers = track.markers.map(({ record, distance }) => place("marker", record, distance, 0));
  zones.sort((a, b) => a.from - b.from);

  const index = (list: readonly Anchored[]) => new Map(list.map((one) => [one.key.id, one]));
  const result = { zones, markers, byId: { zone: index(zones), marker: index(markers) } };
  indexes.set(track, result);
  return result;
}
