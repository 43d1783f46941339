import type { Action } from "./action";
import { addActions } from "./add";
import { editActions } from "./edit";
import { exportJson } from "./export";
import { rideActions } from "./ride";
import { stationActions } from "./stations";
import { toolActions } from "./tools";
import { viewActions } from "./view";

/** Every action, under the heading that the help sheet gives it. */
export const actionGroups: Readonly<Record<string, readonly Action[]>> = {
  Tools: Object.values(toolActions),
  Edit: [...Object.values(editActions), ...Object.values(addActions), ...Object.values(stationActions), exportJson],
  Ride: Object.values(rideActions),
  View: Object.values(viewActions),
};

export const allActions = Object.values(actionGroups).flat();
