import { Footprints, Users } from "lucide";
import { type Action, needsServer } from "./action";

export const playtestActions = {
  enter: {
    label: "Playtest",
    icon: Footprints,
    keys: ["Y", "Alt+P"],
    help: () => "Walk in and ride, from the platform or from the block, crate or note that is selected",
    run: ({ playtest }) => playtest.enter(),
  },
  gather: {
    label: "Group start",
    icon: Users,
    keys: ["Shift+Y"],
    edits: true,
    help: () => "Calls everyone here into the playtest, and restarts the ride when all are ready",
    blocked: needsServer,
    run: ({ playtest }) => playtest.callGroupStart(),
  },
} satisfies Record<string, Action>;
