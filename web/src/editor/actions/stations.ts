import { Pin, PinOff } from "lucide";
import { pinStations, unpinStations } from "../shaping/pin-stations";
import { spawnAtPoints } from "../shaping/spawn-stations";
import type { Editor } from "../state/editor";
import { type Action, needsServer, plannedAction } from "./action";

function whyNoSpawning(editor: Editor): string | undefined {
  return editor.activeTrack?.record.points.length ? needsServer(editor) : "Draw a track first";
}

export const stationActions = {
  spawnAtIndex: {
    label: "Spawn Station At Point Index",
    help: () => "Adds a station that follows the point with this index, counted from 0",
    edits: true,
    blocked: whyNoSpawning,
    run: (editor) =>
      editor.run({ type: "spawnStationAtPointIndex", track: editor.activeTrack?.id ?? "", index: editor.spawnIndex }),
  },
  spawnAtAll: {
    label: "Spawn Stations At All Points",
    help: () => "Adds a station at each point of the track that has none",
    edits: true,
    blocked: whyNoSpawning,
    run: (editor) => editor.run({ type: "spawnStationsAtAllPoints", track: editor.activeTrack?.id ?? "" }),
  },
  spawnAtSelected: plannedAction(
    "Spawn stations",
    { label: "Spawn stations at the selected points" },
    ({ line, selection }) =>
      selection.points.length > 0 ? () => spawnAtPoints(line, selection.points) : "Select some points",
  ),
  pin: plannedAction(
    "Pin station",
    { label: "Pin to the rail", icon: Pin, help: () => "It stays where it is, and keeps to this pass" },
    (editor) => {
      const keys = editor.selection.ofKind("station").filter((key) => editor.find(key)?.position);
      return keys.length > 0 ? () => pinStations(editor.line, keys) : "Select a hand-placed station";
    },
  ),
  unpin: plannedAction(
    "Unpin station",
    { label: "Unpin from its point", icon: PinOff, help: () => "It stays where it is, and can be moved freely" },
    (editor) => {
      const keys = editor.selection.ofKind("station").filter((key) => editor.find(key)?.point);
      return keys.length > 0 ? () => unpinStations(editor.line, keys) : "Select a station that follows a point";
    },
  ),
} satisfies Record<string, Action>;
