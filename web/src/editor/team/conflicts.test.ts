import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { keyOf, pointKey } from "../../core/document/key";
import { create, remove, set } from "../../core/document/op";
import { withKeys } from "../../core/document/wagons";
import { bind, editTargetOf, fieldAccessor, membersOf } from "../../ui/panels/fields/binding";
import { copyText } from "../clipboard/copy";
import { SpeedCurveEditor } from "../graphs/speed-curve-editor";
import { bendPositions, testEditorWith } from "../testing/test-editor";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const move = (id, y) => [set(pointKey("t", id), { position: [0, y, 0] })];
const [config, train] = [keyOf("config", "c"), keyOf("train", "a")];

/** A test editor whose network can break, and Bob, who works on the same server. */
function twoEditors() {
  const app = testEditorWith({ train: { a: { track: "t", config: "c", wagons: [{}, {}] } } });
  const { server, editor } = app;
  let bobSeq = 0;
  return {
    app,
    server,
    editor,
    goOffline: () => server.cut(server.connections[0]),
    comeBack() {
      vi.advanceTimersByTime(300);
      server.deliverAll();
    },
    bob(ops, extras = {}) {
      server.extras = extras;
      server.carryOut({ seq: ++bobSeq, label: "Bob's", ops }, "bob");
      server.extras = {};
      server.deliverAll();
    },
    sent: () => server.commands.map(({ label, type }) => label ?? type),
  };
}

describe("a drag that is cancelled offline", () => {
  test("is never sent", () => {
    const { app, editor, goOffline, comeBack, bob, sent } = twoEditors();
    goOffline();
    app.down(bendPositions[1]).move([0, 5000, 1000]).press("Escape");
    expect(editor.layout.tracks[0].points[1].position).toEqual(bendPositions[1]);
    bob(move("p1", 7));
    comeBack();

    expect([sent(), app.positions[1], app.notices]).toEqual([["Bob's"], [0, 7, 0], []]);
  });

  test("is taken back by the server if some of it had arrived, and the rest is not sent", () => {
    const { app, server, editor, goOffline, comeBack } = twoEditors();
    app.down(bendPositions[1]).move([0, 3000, 1000]).saved;
    goOffline();
    const arrived = server.commands.length;
    app.move([0, 5000, 1000]).press("Escape");
    expect(editor.layout.tracks[0].points[1].position).toEqual(bendPositions[1]);
    comeBack();

    const { gesture } = server.commands[0];
    expect(server.commands.slice(arrived)).toEqual([
      { type: "cancel", gesture, seq: expect.any(Number), since: arrived },
    ]);
    expect([app.positions, app.notices]).toEqual([bendPositions, []]);
  });

  test("leaves undo and redo as they were", async () => {
    const { app, editor, goOffline } = twoEditors();
    goOffline();
    editor.edit("Kept", move("p0", 1));
    editor.edit("Undone", move("p0", 2));
    await editor.run({ type: "undo" });
    app.down(bendPositions[1]).move([0, 5000, 1000]).press("Escape");
    expect(editor.replica.steps.value).toEqual({ undo: "Kept", redo: "Undone" });
  });
});

describe("an edit to a part of a field", () => {
  test("says what it saw there, and a drag that waited says what it saw at its start", () => {
    const { server, editor, goOffline, comeBack } = twoEditors();
    goOffline();
    editor.edit("Set", [set(train, { name: "Red", properties: { a: 1 } })]);
    editor.edit("Drag", move("p1", 1), "g");
    editor.edit("Drag", move("p1", 2), "g");
    comeBack();

    expect(server.commands.map(({ ops }) => ops[0].base)).toEqual([
      { properties: null },
      { position: bendPositions[1] },
    ]);
  });

  test("keeps what someone does to another member in the middle of a scrub", () => {
    const { app, editor, bob } = twoEditors();
    const scrub = bind(
      editor,
      membersOf(editTargetOf(editor, [config]), "feel"),
      fieldAccessor("swaySize"),
      "Set",
    ).adjust();
    scrub.update(2);
    bob([set(config, { feel: { ...app.saved.configs[0].feel, seed: 9 } })]);
    scrub.update(3);
    expect(app.saved.configs[0].feel).toMatchObject({ swaySize: 3, seed: 9 });
  });

  test("keeps a curve key that someone adds in the middle of a drag", () => {
    const { app, editor, bob } = twoEditors();
    app.select(config);
    const hand = new SpeedCurveEditor(editor, "accelCurve");
    hand.down(hand.pixelOf([0.5, 0.5]));
    hand.move(hand.pixelOf([0.6, 0.8]));
    bob([set(config, { accelCurve: app.saved.configs[0].accelCurve.toSpliced(1, 0, [0.2, 0.1]) })]);
    hand.move(hand.pixelOf([0.7, 0.9]));
    hand.up();
    expect(app.saved.configs[0].accelCurve.join(" ")).toBe("0,0 0.2,0.1 0.7,0.9 1,1");
  });

  test("leaves no wagon's key on the clipboard", () => {
    const { editor } = twoEditors();
    editor.edit("Remove wagon", [set(train, { wagons: withKeys(editor.find(train).wagons).slice(1) })]);
    expect(editor.find(train).wagons[0].key).toBe("2");
    expect(copyText(editor.line, [train])).not.toContain('"key"');
  });
});

describe("the notice of overwritten work", () => {
  const lost = (ops) => ({ authorName: "Bob", overwritten: [{ id: "app", ops }] });
  const buttons = ({ notices }) => notices.shown.value.flatMap(({ button }) => button ?? []);

  test("has one button for all of someone's late edits, which restores the latest loss first", () => {
    const { app, editor, bob } = twoEditors();
    const recreate = create(pointKey("t", "p1"), { position: [0, 1, 0], order: 2 });
    bob(move("p1", 1), lost([set(pointKey("t", "p1"), { position: bendPositions[1] })]));
    bob([remove(pointKey("t", "p1"))], lost([recreate]));
    bob(move("p2", 3));
    expect(buttons(editor).map(({ label }) => label)).toEqual(["Restore mine"]);

    buttons(editor)[0].run();
    expect(app.positions).toEqual([bendPositions[0], bendPositions[1], [0, 3, 0]]);
    expect(app.notices).toEqual(["Restored the overwritten work"]);
  });

  test("goes when the other side has restored the work", () => {
    const { app, bob } = twoEditors();
    bob(move("p1", 1), lost(move("p1", 2)));
    expect(app.notices).toHaveLength(1);
    bob(move("p1", 2));
    expect(app.notices).toEqual([]);
  });

  test("leaves alone what has been changed again since", () => {
    const { app, editor, bob } = twoEditors();
    bob([...move("p0", 1), ...move("p1", 1)], lost([...move("p0", 2), ...move("p1", 2)]));
    bob(move("p1", 99));
    buttons(editor)[0].run();
    expect(app.positions.slice(0, 2).map(([, y]) => y)).toEqual([2, 99]);
    expect(app.notices).toEqual([expect.stringContaining("was not restored")]);
  });

  test("restores what is left, and says so, if a record has been deleted since", () => {
    const { app, editor, bob } = twoEditors();
    bob([...move("p0", 1), ...move("p1", 1)], lost([...move("p0", 2), ...move("p1", 2)]));
    bob([remove(pointKey("t", "p1"))]);
    buttons(editor)[0].run();
    expect(app.positions).toEqual([[0, 2, 0], bendPositions[2]]);
    expect(app.notices).toEqual([expect.stringContaining("was not restored")]);
  });
});

describe("what was undone offline", () => {
  async function backWithTwoUndone() {
    const setting = twoEditors();
    const { editor, goOffline, comeBack } = setting;
    goOffline();
    editor.edit("First", move("p0", 1));
    editor.edit("Second", move("p1", 2));
    await editor.run({ type: "undo" });
    await editor.run({ type: "undo" });
    comeBack();
    return setting;
  }

  test("is what redo brings back once online, in turn with what the server undid", async () => {
    const { editor, server, sent } = await backWithTwoUndone();
    expect(editor.replica.steps.value.redo).toBe("First");
    for (const type of ["redo", "undo", "redo", "redo"]) {
      void editor.run({ type });
    }
    server.deliverAll();
    expect(sent()).toEqual(["First", "undo", "redo", "Second"]);
    expect(server.commands[0].since, "so that both sides hear of work that it replaces").toBe(0);
  });

  test("cannot be redone after a new edit", async () => {
    const { editor } = await backWithTwoUndone();
    editor.edit("Third", move("p2", 3));
    expect(editor.replica.steps.value.redo).toBeUndefined();
  });
});
