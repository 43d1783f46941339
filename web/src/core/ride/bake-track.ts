import type { Gate, Marker, Point, Station, Track, Zone } from "../document/records.generated";
import { changedIndices, compareIds, groupBy, sameItems } from "../math/list";
import { equals } from "../math/vec";
import { bakeCurve } from "../spline/bake";
import { snappedDistance, snappedPosition } from "../spline/snap";
import { freeEnds, sameEnds, type TiedEnds, tiedShape, withEndsMoved } from "./tie";
import { type BakedMarker, type BakedStation, BakedTrack, type Placed } from "./track";

/** The records that name one track. */
export interface OnTrack {
  readonly stations: readonly Station[];
  readonly zones: readonly Zone[];
  readonly markers: readonly Marker[];
  readonly gates: readonly Gate[];
  /** The markers that are timed by its stations. */
  readonly timed: readonly Marker[];
}

const lists = ["stations", "zones", "markers", "gates", "timed"] as const;
const nothing: Placed = { stations: [], zones: [], markers: [], gates: [], markersBefore: new Map() };
const sources = new WeakMap<BakedTrack, { record: Track; onTrack: OnTrack }>();

/** It shares what it can with an earlier bake, and is that itself if nothing has changed. What follows a missing point is left out. */
export function bakeTrack(record: Track, ends: TiedEnds, onTrack: OnTrack, previous?: BakedTrack): BakedTrack {
  const old = previous && sources.get(previous);
  const hasSame = (list: keyof OnTrack) => sameItems<object>(old?.onTrack[list] ?? [], onTrack[list]);
  if (previous && old?.record === record && sameEnds(previous.ends, ends) && lists.every(hasSame)) {
    return previous;
  }

  const rail = bakeRail(record, previous, ends);
  const onSameRail = previous?.curve === rail.curve ? previous : undefined;
  const placeAll = <R extends Zone | Marker | Gate>(records: readonly R[]) =>
    records.flatMap((each) => placeSpot(rail, each) ?? []);
  const placed = {
    stations: onTrack.stations
      .flatMap((station) => placeStation(rail, station, onSameRail?.station(station.id)) ?? [])
      .sort(byDistanceThenId),
    zones: placeAll(onTrack.zones).map((zone) => ({ record: zone.record, start: zone.distance })),
    markers: placeAll(onTrack.markers).sort(byDistanceThenId),
    gates: placeAll(onTrack.gates).sort(byDistanceThenId),
    markersBefore: groupBy(onTrack.timed, ({ before }) => before),
  };
  const track = new BakedTrack(rail.record, rail.curve, placed, ends, rail.pointIndices);
  sources.set(track, { record, onTrack });
  return track;
}

/** A track's rail with nothing on it. It shares what it can with an earlier bake. */
export function bakeRail(source: Track, previous?: BakedTrack, ends = freeEnds): BakedTrack {
  const record = withEndsMoved(source, ends);
  const pointIndices =
    previous && sameIds(previous.record.points, record.points)
      ? previous.pointIndices
      : new Map(record.points.map((point, i) => [point.id, i]));
  return new BakedTrack(record, bakeCurve(tiedShape(record, ends), previous?.curve), nothing, ends, pointIndices);
}

/** `old` is the same station on the same rail, if there was one. */
function placeStation(rail: BakedTrack, record: Station, old: BakedStation | undefined): BakedStation | undefined {
  const anchor = anchorOf(rail, record, old);
  if (anchor === undefined) {
    return undefined;
  }
  if (old?.record === record && old.anchor === anchor) {
    return old;
  }
  const { curve } = rail;
  const distance = curve.normalize(anchor + record.offset);
  const platform = curve.normalize(anchor + (record.platformOffset ?? 0));
  const isAtAnchor = record.position && record.offset === 0;
  const railPoint = isAtAnchor ? snappedPosition(curve, record.position) : curve.positionAt(distance);
  return { record, distance, railPoint, anchor, platform };
}

/** Snaps a hand-placed station again only if it or the rail has moved. */
function anchorOf(rail: BakedTrack, { point, position }: Station, old: BakedStation | undefined): number | undefined {
  if (!position) {
    return point === undefined ? undefined : rail.pointDistance(point);
  }
  const isUnmoved = old?.record.position && equals(old.record.position, position);
  return isUnmoved ? old.anchor : snappedDistance(rail.curve, position);
}

function placeSpot<R extends Zone | Marker | Gate>(rail: BakedTrack, record: R) {
  const anchor = rail.pointDistance(record.point);
  return anchor === undefined ? undefined : { record, distance: rail.curve.normalize(anchor + record.offset) };
}

function sameIds(a: readonly Point[], b: readonly Point[]): boolean {
  return a.length === b.length && changedIndices(a, b).every((i) => a[i]?.id === b[i]?.id);
}

type Spotted = Pick<BakedMarker, "distance"> & { readonly record: { readonly id: string } };

function byDistanceThenId(a: Spotted, b: Spotted): number {
  return a.distance - b.distance || compareIds(a.record.id, b.record.id);
}
