import { Activity, SquareTerminal } from "lucide";
import { debugNames, debugVariables } from "../debug/variables";
import { toggle } from "../state/preferences";
import type { Action } from "./action";

export const debugActions: readonly Action[] = debugNames.map((name) => ({
  label: name,
  help: () => debugVariables[name],
  on: ({ debug }) => debug.isSet(name),
  run: ({ debug }) => debug.setEnabled(name, !debug.isSet(name)),
}));

export const openConsole: Action = {
  label: "Console",
  icon: SquareTerminal,
  keys: ["`"],
  run: ({ console }) => toggle(console.open),
};

export const openNetworkLab: Action = {
  label: "Network lab",
  icon: Activity,
  help: () => "Try the ride over a bad network, as the editor or a game shows it",
  on: ({ networkLab }) => networkLab.open.value,
  run: ({ networkLab }) => {
    if (networkLab.open.value) {
      networkLab.close();
    } else {
      networkLab.open.value = true;
    }
  },
};
