// The rule of shaping: a station, platform, marker or zone on rail that did not change stays
// where it is. They are measured along the rail from a point, so an edit elsewhere would slide them.
// Every edit passes through here, and gains the ops that prevent that.

import { applyOps } from "../../core/document/apply";
import { type Key, keyOf, keyText, listNames } from "../../core/document/key";
import { type Op, set } from "../../core/document/op";
import type { Layout, Marker, Station, Zone } from "../../core/document/records.generated";
import type { Line } from "../../core/ride/line";
import { type BakedTrack, bakeRail } from "../../core/ride/track";
import { zonesOn } from "../../core/ride/zones-and-markers";
import { sameValue } from "./diff-records";
import { keptMarker, keptStation, keptZone } from "./keep-in-place-rules";
import { RailChange } from "./rail-change";

type OnRail = Station | Zone | Marker;

/** The ops, and after them those that keep things in place. */
export function keepingInPlace(line: Line, ops: readonly Op[]): Op[] {
  return new PlaceKeeper(line).complete(line, ops);
}

/** Keeps things where they were at the start, through one edit or through all those of a gesture. */
export class PlaceKeeper {
  /** What it last made of each record that it has changed. */
  private readonly written = new Map<string, OnRail>();

  constructor(private readonly start: Line) {}

  /** The ops, and after them those that keep things in place. */
  complete(present: Line, ops: readonly Op[]): Op[] {
    const losesPoints = ops.some(({ op, kind }) => op === "delete" && kind === "point");
    const reshaped = [...new Set(ops.map(trackShapedBy))].flatMap((id) => this.start.track(id ?? "") ?? []);
    const atRisk = reshaped.filter((track) => losesPoints || hasAnyOffPoint(track));
    if (atRisk.length === 0) {
      return [...ops];
    }

    const edited = applyOps(present.layout, ops);
    const keeping = atRisk.flatMap((before) => {
      const record = edited.tracks.find(({ id }) => id === before.id);
      return record ? this.trackOps(new RailChange(before, bakeRail(record, present.track(before.id))), edited) : [];
    });
    return [...ops, ...keeping];
  }

  private trackOps(change: RailChange, edited: Layout): Op[] {
    const { before, after } = change;
    const stationOps = this.listOps("station", before.stations, edited, (station) => keptStation(station, change));
    if (after.record.points.length === 0) {
      // The server deletes the zones and markers, which have nothing left to be measured from.
      return stationOps;
    }
    return [
      ...stationOps,
      ...this.listOps("zone", zonesOn(before), edited, (zone) => keptZone(zone, change)),
      ...this.listOps("marker", before.markers, edited, (marker) => keptMarker(marker, change)),
    ];
  }

  private listOps<T extends { readonly record: OnRail }>(
    kind: "station" | "zone" | "marker",
    atStart: readonly T[],
    edited: Layout,
    keep: (placed: T) => OnRail,
  ): Op[] {
    const records = new Map(edited[listNames[kind]].map((record) => [record.id, record]));
    return atStart.flatMap((placed) => {
      const key = keyOf(kind, placed.record.id);
      const record = records.get(key.id);
      const expected = this.written.get(keyText(key)) ?? placed.record;
      // One that the edit itself moves, or that someone else has moved since, is where it is meant to be.
      return record && arePlacedAlike(record, expected) ? this.write(key, record, keep(placed)) : [];
    });
  }

  private write(key: Key, record: OnRail, wanted: OnRail): Op[] {
    if (arePlacedAlike(record, wanted)) {
      return [];
    }
    this.written.set(keyText(key), wanted);
    // All of them are written, so that a colleague's move that crosses this cannot leave half of each.
    const fields = Object.entries(placingOf(wanted)).filter(([name]) => name in record || name in wanted);
    return [set(key, Object.fromEntries(fields.map(([name, value]) => [name, value ?? null])))];
  }
}

function trackShapedBy({ op, kind, track, id, fields }: Op): string | undefined {
  if (kind === "track") {
    return op === "set" && fields?.smoothing !== undefined ? id : undefined;
  }
  return kind === "point" ? track : undefined;
}

/** What is right on a point goes with it and needs no help, which spares most drags a second bake. */
function hasAnyOffPoint({ stations, zones, markers }: BakedTrack): boolean {
  return (
    zones.length > 0 ||
    markers.some(({ record }) => record.offset !== 0) ||
    stations.some(({ record }) => record.position || record.offset !== 0 || record.platformOffset)
  );
}

/** The fields that say where a record is. */
function placingOf({ track, point, position, offset, platformOffset, length }: Partial<Station & Zone>): object {
  return { track, point, position, offset, platformOffset, length };
}

function arePlacedAlike(a: OnRail, b: OnRail): boolean {
  return a === b || sameValue(placingOf(a), placingOf(b));
}
