import { expect, test } from "vitest";
import { TestEditor, testEditorWith } from "../testing/test-editor";
import { perform } from "./action";
import { allActions } from "./action-groups";
import { search } from "./search";
import { shortcutOf } from "./shortcuts";

const labels = (typed, app) => search(typed, app.editor).map(({ action }) => action.label);

test("finds an action by any of its words, in any order and case", () => {
  const app = new TestEditor();
  expect(labels("POINTS spawn all", app)[0]).toBe("Spawn Stations At All Points");
  expect(labels("debugnet", app)).toEqual(["Monorail.DebugNet"]);
  expect(labels("zzz", app)).toEqual([]);
});

test("goes to a record by its name", () => {
  const app = testEditorWith({ station: { Quayside: { track: "t", point: "p2" } } });
  perform(search("quay", app.editor)[0].action, app.editor);
  expect([app.selected, app.editor.camera.viewpoint.target]).toEqual([["Quayside"], [7000, -1000, 1000]]);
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
  expect(shortcutOf(event)).toBe(chord);
});
