import { expect, test } from "vitest";
import { Desk, deskWith } from "../testing/test-editor";
import { perform } from "./action";
import { allActions } from "./action-groups";
import { search } from "./search";
import { chordOf } from "./shortcuts";

const labels = (typed, desk) => search(typed, desk.editor).map(({ action }) => action.label);

test("finds an action by any of its words, in any order and case", () => {
  const desk = new Desk();
  expect(labels("POINTS spawn all", desk)[0]).toBe("Spawn Stations At All Points");
  expect(labels("debugnet", desk)).toEqual(["Monorail.DebugNet"]);
  expect(labels("zzz", desk)).toEqual([]);
});

test("goes to a record by its name", () => {
  const desk = deskWith({ station: { Quayside: { track: "t", point: "p2" } } });
  perform(search("quay", desk.editor)[0].action, desk.editor);
  expect([desk.selected, desk.editor.camera.viewpoint.target]).toEqual([["Quayside"], [7000, -1000, 1000]]);
});

test("no two actions share a key or a label", () => {
  for (const names of [allActions.flatMap(({ keys }) => keys ?? []), allActions.map(({ label }) => label)]) {
    expect(names.filter((name, i) => names.indexOf(name) !== i)).toEqual([]);
  }
});

test.each([
  [{ key: "è", code: "Digit7" }, "7"],
  [{ key: "7", code: "Numpad7" }, "7"],
  [{ key: "Dead", code: "Backquote" }, "`"],
  [{ key: "?", code: "Digit7", shiftKey: true }, "?"],
  [{ key: "л", code: "KeyK", metaKey: true }, "Ctrl+K"],
])("the key %o is the chord %s", (event, chord) => {
  expect(chordOf(event)).toBe(chord);
});
