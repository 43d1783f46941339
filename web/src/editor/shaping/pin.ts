import { schema } from "../../core/document/fields.generated";
import { findRecord, type Key, keyOf, keyText, newId, type PointKey, pointKey } from "../../core/document/key";
import { create } from "../../core/document/op";
import type { Vec3 } from "../../core/document/records.generated";
import { counted } from "../../core/format/counting";
import { length, sub } from "../../core/math/vec";
import type { Line } from "../../core/ride/line";
import type { BakedStation, BakedTrack } from "../../core/ride/track";
import type { Curve } from "../../core/spline/curve";
import { findStation } from "../view/extent";
import { recordOps } from "./changes";
import { withinLimits } from "./limits";
import { Names } from "./names";
import type { Planned } from "./plan";
import { measuredFrom, pinnedAt, placeOfStation, placeWithPlatformAt, unpinned } from "./station-place";

/** One time that the rail goes by a position. */
export interface Pass {
  /** Along the track. */
  distance: number;
  /** From the position. */
  away: number;
}

// In centimetres.
/** A pass is plausible if, seen from above, it is at most this much further off than the nearest. */
const plausibleMargin = 2000;
/** Spots that are nearer than this along the rail belong to one pass. */
const shortestLap = 500;
const probeStep = 1;

/** The spots where the rail comes nearest to a position, one for each pass of a crossing or helix, nearest first. */
export function passesNear({ curve }: BakedTrack, position: Vec3): Pass[] {
  if (curve.shape.points.length === 0) {
    return [];
  }

  const offsetAt = (distance: number) => sub(curve.positionAt(distance), position);
  const passAt = (distance: number): Pass => ({ distance, away: length(offsetAt(distance)) });
  const levelGap = ({ distance }: Pass) => Math.hypot(...offsetAt(distance).slice(0, 2));
  // A segment's nearest spot may be just the end at which the rail leaves it to come nearer still.
  const isLocalMinimum = ({ distance, away }: Pass) => {
    return passAt(distance - probeStep).away >= away && passAt(distance + probeStep).away >= away;
  };

  const nearest = passAt(curve.nearest(position));
  const widestGap = levelGap(nearest) + plausibleMargin;
  const candidates = curve.segments
    .map((_, i) => passAt(curve.nearestBetween(position, i, i + 1)))
    .filter((pass) => levelGap(pass) <= widestGap && isLocalMinimum(pass))
    .sort((a, b) => a.away - b.away);
  return distinct(curve, [nearest, ...candidates]);
}

function distinct(curve: Curve, candidates: readonly Pass[]): Pass[] {
  const passes: Pass[] = [];
  for (const candidate of candidates) {
    if (passes.every(({ distance }) => Math.abs(curve.gapAlong(distance, candidate.distance)) >= shortestLap)) {
      passes.push(candidate);
    }
  }
  return passes;
}

/**
 * Ties hand-placed stations to their nearest points, with offsets that leave the stops and platforms where they are.
 * Given the distance of a pass, it ties one station to that pass instead, even one that is pinned.
 */
export function pinStations(line: Line, keys: readonly Key<"station">[], distance?: number): Planned {
  const found = stationsOf(line, keys);
  if (distance !== undefined && (found.length !== 1 || !Number.isFinite(distance))) {
    return { problem: "A pass can be chosen for one station at a time" };
  }

  const loose = found.filter(({ station }) => distance !== undefined || station.record.position);
  const pinnable = loose.filter(({ track }) => track.record.points.length > 0);
  if (pinnable.length === 0) {
    return { problem: loose.length > 0 ? "The track has no point to pin to" : "No station here is placed by hand" };
  }

  const ops = pinnable.flatMap(({ key, station, track }) => {
    const { record } = station;
    const place = distance === undefined ? placeOfStation(station) : placeWithPlatformAt(record, track.curve, distance);
    return recordOps(key, record, pinnedAt(record, track, place));
  });
  return withinLimits(line.layout, { ops, select: [...keys], message: `Pinned ${counted(ops.length, "station")}` });
}

/** Makes pinned stations hand-placed where their platforms are. No platform or stop moves. */
export function unpinStations(line: Line, keys: readonly Key<"station">[]): Planned {
  const pinned = stationsOf(line, keys).filter(({ station }) => !station.record.position);
  if (pinned.length === 0) {
    return { problem: "No station here is pinned" };
  }

  const ops = pinned.flatMap(({ key, station, track: { curve } }) => {
    const byHand = unpinned(station, curve);
    // Where the rail crosses itself at the platform, the position may snap to the other pass.
    const anchor = curve.nearest(byHand.position);
    return recordOps(key, station.record, measuredFrom(anchor, byHand, curve, placeOfStation(station)));
  });
  return withinLimits(line.layout, { ops, select: [...keys], message: `Unpinned ${counted(ops.length, "station")}` });
}

/** Gives a station to each of some points that has none, as the server's spawn commands do. */
export function spawnAtPoints(line: Line, keys: readonly PointKey[]): Planned {
  const { layout } = line;
  const atPoints = layout.stations.filter(({ platformOffset }) => !platformOffset);
  const served = new Set(atPoints.map(({ track, point }) => keyText(pointKey(track, point ?? ""))));
  const points = unique(keys).filter((key) => findRecord(layout, key));
  if (points.length === 0) {
    return { problem: "Spawning needs a point" };
  }

  const names = new Names(layout.stations);
  const spawned = points
    .filter((point) => !served.has(keyText(point)))
    .map(({ track, id: point }) => {
      const key = keyOf("station", newId());
      const name = names.claim(`${schema.station.title} 1`);
      return { key, op: create(key, { name, track, point, align: "center" }) };
    });

  const skipped = points.length - spawned.length;
  return withinLimits(layout, {
    ops: spawned.map(({ op }) => op),
    select: spawned.length > 0 ? spawned.map(({ key }) => key) : points,
    message: `Spawned ${counted(spawned.length, "station")}${skipped > 0 ? `, skipped ${skipped}` : ""}`,
  });
}

interface Found {
  readonly key: Key<"station">;
  readonly station: BakedStation;
  readonly track: BakedTrack;
}

function stationsOf(line: Line, keys: readonly Key<"station">[]): Found[] {
  return unique(keys).flatMap((key) => {
    const found = findStation(line, key.id);
    return found ? [{ key, ...found }] : [];
  });
}

function unique<K extends Key>(keys: readonly K[]): K[] {
  return [...new Map(keys.map((key) => [keyText(key), key])).values()];
}
