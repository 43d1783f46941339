// This folder says where the trains of a layout are at any moment. It is the twin
// of the Go packages editor/spline and editor/ride, and docs/ride-rules.md states the rules.

import { findRecord } from "../document/key";
import type { Layout } from "../document/records.generated";
import { groupBy } from "../math/list";
import { type BakedStation, BakedTrack } from "./track";
import { BakedTrain } from "./train";

/** A baked layout. It never changes. */
export interface Line {
  readonly layout: Layout;
  readonly tracks: readonly BakedTrack[];
  readonly trains: readonly BakedTrain[];
  track(id: string): BakedTrack | undefined;
  train(id: string): BakedTrain | undefined;
}

/**
 * Prepares a layout for riding. A track or train that an edit did not affect is
 * the same object as in the previous line.
 *
 * A predicted layout may for a moment refer to records that are gone. Whatever does so is left out.
 */
export function bakeLine(layout: Layout, previous?: Line): Line {
  if (previous?.layout === layout) {
    return previous;
  }

  const tracks = bakeTracks(layout, previous);
  const trains = bakeTrains(layout, tracks, previous);
  return {
    layout,
    tracks: [...tracks.values()],
    trains: [...trains.values()],
    track: (id) => tracks.get(id),
    train: (id) => trains.get(id),
  };
}

function bakeTracks(layout: Layout, previous: Line | undefined): Map<string, BakedTrack> {
  const stationsByTrack = groupBy(layout.stations, ({ track }) => track);
  const zonesByTrack = groupBy(layout.zones, ({ track }) => track);
  const markersByTrack = groupBy(layout.markers, ({ track }) => track);

  const tracks = new Map<string, BakedTrack>();
  for (const record of layout.tracks) {
    const stations = stationsByTrack.get(record.id) ?? [];
    const zones = zonesByTrack.get(record.id) ?? [];
    const markers = markersByTrack.get(record.id) ?? [];
    const old = previous?.track(record.id);
    const unaffected = old?.isBakedFrom(record, stations, zones, markers);
    tracks.set(record.id, old && unaffected ? old : new BakedTrack(record, stations, zones, markers, old));
  }
  return tracks;
}

function bakeTrains(
  layout: Layout,
  tracks: ReadonlyMap<string, BakedTrack>,
  previous: Line | undefined,
): Map<string, BakedTrain> {
  const configs = new Map(layout.configs.map((config) => [config.id, config]));

  const trains = new Map<string, BakedTrain>();
  for (const record of layout.trains) {
    const track = tracks.get(record.track);
    const config = configs.get(record.config);
    if (track && config) {
      const old = previous?.train(record.id);
      const unaffected = old?.record === record && old.config === config && old.track === track;
      trains.set(record.id, unaffected ? old : new BakedTrain(record, config, track));
    }
  }
  return trains;
}

export function findStation(line: Line, id: string): { track: BakedTrack; station: BakedStation } | undefined {
  const track = line.track(findRecord(line.layout, { kind: "station", id })?.track ?? "");
  const station = track?.station(id);
  return track && station && { track, station };
}
