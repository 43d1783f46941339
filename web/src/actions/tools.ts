import { MapPin, Move, PenTool } from "lucide";
import type { ToolName } from "../tools/toolbox";
import type { Action } from "./action";

function tool(name: ToolName, row: Omit<Action, "on" | "run">): Action {
  return { ...row, on: ({ tools }) => tools.current.value === name, run: ({ tools }) => tools.use(name) };
}

export const toolActions = {
  move: tool("move", { label: "Select and move", icon: Move, keys: ["W"] }),
  draw: tool("draw", {
    label: "Draw a track",
    icon: PenTool,
    keys: ["P"],
    help: () => "With an end point selected, it goes on from there",
  }),
  station: tool("station", {
    label: "Place a station",
    icon: MapPin,
    keys: ["S"],
    blocked: ({ line }) => (line.tracks.some(({ curve }) => curve.length > 0) ? undefined : "Draw a track first"),
  }),
} satisfies Record<ToolName, Action>;
