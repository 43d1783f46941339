import { expect, test } from "vitest";
import { Console } from "./console";
import { Debug, debugNames } from "./variables";

function after(...lines) {
  const debug = new Debug();
  const console = new Console(debug);
  for (const line of lines) {
    console.run(line);
  }
  return { shown: debugNames.filter((name) => debug.shows(name)), answer: console.lines.value.at(-1).text };
}

test("sets, clears and reads a variable, in any case", () => {
  expect(after("Monorail.DebugStations 1")).toEqual({
    shown: ["Monorail.DebugStations"],
    answer: "Monorail.DebugStations = 1",
  });
  expect(after("monorail.debugnet=true", " Monorail.DebugNet  0 ").shown).toEqual([]);
  expect(after("Monorail.DebugTrain 1", "Monorail.DebugTrain").answer).toBe("Monorail.DebugTrain = 1");
});

test("DebugAll forces the others on, and leaves them as they were", () => {
  expect(after("Monorail.DebugAll 1").shown).toEqual(debugNames);
  expect(after("Monorail.DebugNet 1", "Monorail.DebugAll 1", "Monorail.DebugAll 0")).toEqual({
    shown: ["Monorail.DebugNet"],
    answer: "Monorail.DebugAll = 0. Still set: Monorail.DebugNet",
  });
});

test.each([
  ["Monorail.DebugSpline maybe", "Monorail.DebugSpline takes 1 or 0, not maybe"],
  ["Monorail.DebugSpline constructor", "Monorail.DebugSpline takes 1 or 0, not constructor"],
  ["DebugSpline 1", "There is no variable DebugSpline. Did you mean Monorail.DebugSpline?"],
  ["stat fps", "There is no variable stat. Did you mean Monorail.DebugStations?"],
  ["quit", "There is no variable quit. Type help."],
])("%s is explained and changes nothing", (line, answer) => {
  expect(after(line)).toEqual({ shown: [], answer });
});
