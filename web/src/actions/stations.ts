import type { Editor } from "../editing/editor";
import { type Action, needsServer } from "./action";

function whyNoSpawning(editor: Editor): string | undefined {
  return editor.activeTrack?.record.points.length ? needsServer(editor) : "Draw a track first";
}

export const stationActions = {
  spawnAtIndex: {
    label: "Spawn Station At Point Index",
    help: () => "Adds a station that follows the point with this index, counted from 0",
    blocked: whyNoSpawning,
    run: (editor) =>
      editor.run({ type: "spawnStationAtPointIndex", track: editor.activeTrack?.id ?? "", index: editor.spawnIndex }),
  },
  spawnAtAll: {
    label: "Spawn Stations At All Points",
    help: () => "Adds a station at each point of the track that has none",
    blocked: whyNoSpawning,
    run: (editor) => editor.run({ type: "spawnStationsAtAllPoints", track: editor.activeTrack?.id ?? "" }),
  },
} satisfies Record<string, Action>;
