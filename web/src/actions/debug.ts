import { SquareTerminal } from "lucide";
import { debugNames, debugVariables } from "../editing/debug";
import type { Action } from "./action";

export const debugActions: readonly Action[] = debugNames.map((name) => ({
  label: name,
  help: () => debugVariables[name],
  on: ({ debug }) => debug.isSet(name),
  run: ({ debug }) => debug.turn(name, !debug.isSet(name)),
}));

export const openConsole: Action = {
  label: "Console",
  icon: SquareTerminal,
  keys: ["`"],
  run: ({ console }) => {
    console.open.value = !console.open.value;
  },
};
