import { type Key, keyOf, type NamedKind, pointKey } from "../../../core/document/key";
import type { Line } from "../../../core/ride/line";
import type { BakedTrack } from "../../../core/ride/track";
import { gatesOn, markersOn, zonesOn } from "../../../core/ride/zones-and-markers";

/** One line of the outliner. It holds no text, so a long list costs little until a line is in view. */
export interface Entry {
  /** The record, or none for a heading. */
  readonly key?: Key;
  readonly heading?: string;
  /** That of the track whose stations a heading is over, if it has one. */
  readonly color?: string;
  readonly count?: number;
  readonly level: 1 | 2 | 3;
  /** The name under which it is folded, if it has lines under it. */
  readonly fold?: string;
  readonly open?: boolean;
}

/** Tracks with more points than this, and more blocks or crates, start folded. */
const maxInitiallyOpen = 12;
/** More zones or markers than this would bury the trains that are listed after them. */
const maxInitiallyOpenOnRail = 50;
/** Junctions are seldom looked for by name. */
const maxInitiallyOpenJunctions = 4;

const known = new WeakMap<object, Entry>();

/** A record that an edit left alone keeps its entry, so that two long lists are quick to compare. */
function entryOf(kind: NamedKind | "junction", record: { readonly id: string }, level: Entry["level"]): Entry {
  let entry = known.get(record);
  if (entry?.level !== level) {
    entry = { key: keyOf(kind, record.id), level };
    known.set(record, entry);
  }
  return entry;
}

export function trackFold(track: string): string {
  return `track ${track}`;
}

export function stationsFold(track: string): string {
  return `stations ${track}`;
}

export const headings = {
  point: "Tracks",
  track: "Tracks",
  station: "Stations",
  zone: "Speed zones",
  marker: "Markers",
  junction: "Junctions",
  gate: "Gates",
  train: "Trains",
  config: "Configs",
  block: "Blocks",
  backdrop: "Backdrops",
  crate: "Crates",
  note: "Notes",
  mute: "Muted findings",
} as const;

/** `folds` holds those that the designer has opened or closed. */
export function entriesOf({ tracks, layout }: Line, folds: ReadonlyMap<string, boolean>): Entry[] {
  const entries: Entry[] = [];
  const heading = (name: string, count: number, initiallyOpen = true): boolean => {
    const open = folds.get(name) ?? initiallyOpen;
    if (count > 0) {
      entries.push({ heading: name, count, level: 1, fold: name, open });
    }
    return open;
  };
  const list = (kind: NamedKind | "junction", records: readonly { id: string }[], initiallyOpen = true): void => {
    for (const record of heading(headings[kind], records.length, initiallyOpen) ? records : []) {
      entries.push(entryOf(kind, record, 2));
    }
  };

  for (const { id, record } of heading(headings.track, tracks.length) ? tracks : []) {
    const fold = trackFold(id);
    const open = folds.get(fold) ?? (tracks.length === 1 && record.points.length <= maxInitiallyOpen);
    entries.push({ key: keyOf("track", id), level: 2, fold, open });
    for (const point of open ? record.points : []) {
      entries.push({ key: pointKey(id, point.id), level: 3 });
    }
  }

  const alongTracks = (on: (track: BakedTrack) => readonly { record: { id: string } }[]) => {
    return tracks.flatMap(on).map(({ record }) => record);
  };
  const stations = alongTracks((track) => track.stations);
  const withStations = tracks.filter((track) => track.stations.length > 0);
  if (withStations.length < 2) {
    list("station", stations);
  } else if (heading(headings.station, stations.length)) {
    entries.push(...withStations.flatMap((track) => stationsOn(track, folds)));
  }
  list("junction", layout.junctions, layout.junctions.length <= maxInitiallyOpenJunctions);
  list("zone", alongTracks(zonesOn), layout.zones.length <= maxInitiallyOpenOnRail);
  list("marker", alongTracks(markersOn), layout.markers.length <= maxInitiallyOpenOnRail);
  list("gate", alongTracks(gatesOn), layout.gates.length <= maxInitiallyOpenOnRail);
  list("train", layout.trains);
  list("config", layout.configs);
  list("backdrop", layout.backdrops);
  list("block", layout.blocks, layout.blocks.length <= maxInitiallyOpen);
  list("crate", layout.crates, layout.crates.length <= maxInitiallyOpen);
  list("note", layout.notes);
  return entries;
}

function stationsOn(track: BakedTrack, folds: ReadonlyMap<string, boolean>): Entry[] {
  const { name, color } = track.record;
  const fold = stationsFold(track.id);
  const open = folds.get(fold) ?? true;
  const stations = track.stations.map(({ record }) => entryOf("station", record, 3));
  const heading: Entry = { heading: name, color, count: stations.length, level: 2, fold, open };
  return open ? [heading, ...stations] : [heading];
}
