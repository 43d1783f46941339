import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { pointKey } from "../core/document/key";
import { create, remove, set } from "../core/document/op";
import { Editor } from "../editor/state/editor";
import { FakeServer, layoutThrough } from "./testing/fake-server";
import { FakeStorage } from "./testing/fake-storage";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const move = (id, y) => [set(pointKey("t", id), { position: [0, y, 0] })];
const add = (id) => [create(pointKey("t", id), { position: [9, 9, 9] })];
const heightsOf = ({ tracks }) => tracks[0].points.map(({ position }) => position[1]);
const noticesOf = ({ notices }) => notices.shown.value.map(({ text }) => text);

/** One browser, and the server that its tabs talk to. */
function browser(storage = new FakeStorage()) {
  const server = new FakeServer(layoutThrough([0, 1, 2].map((x) => [x * 1000, 0, 0])));
  const labels = () => server.commands.map(({ label }) => label);
  const settle = () => {
    vi.advanceTimersByTime(300);
    server.deliverAll();
  };
  const open = (client) => {
    const editor = new Editor("test", server.join(client, undefined, storage));
    server.deliverAll();
    return editor;
  };
  const openOffline = (client) => {
    const editor = open(client);
    server.cut(server.connections.at(-1));
    return editor;
  };
  return { server, storage, labels, settle, open, openOffline };
}

test("edits made offline outlive their tabs, and the next one sends each once and in order", () => {
  const { storage, labels, open, openOffline, server } = browser();
  const [first, second] = [openOffline("first"), openOffline("second")];
  for (let i = 1; i <= 11; i++) {
    first.edit(`First ${i}`, i === 1 ? add("new") : move("new", i));
  }
  vi.advanceTimersByTime(1);
  second.edit("Second", move("new", 99));
  first.replica.close();
  second.replica.close();

  const next = open("next");
  expect(labels()).toEqual([...Array.from({ length: 11 }, (_, i) => `First ${i + 1}`), "Second"]);
  expect(next.layout).toEqual(server.layout);
  expect(noticesOf(next)).toEqual(["Saved 12 edits that had been waiting"]);
  expect([...storage.items.keys()]).toEqual(["monorail.takeover"]);
});

test("another tab's edit whose change has arrived is not taken over, though that tab has yet to hear of it", () => {
  const { server, settle, open } = browser();
  const [first, second] = [open("first"), open("second")];
  second.edit("Second", move("p0", 5));
  server.deliverUp(server.connections[1]);
  server.deliverDown(server.connections[0]);
  expect(heightsOf(first.layout)).toEqual([5, 0, 0]);

  first.edit("First", move("p1", 7));
  settle();
  expect(heightsOf(server.layout)).toEqual([5, 7, 0]);
  expect(noticesOf(first)).toEqual([]);
});

test("an edit that was stored just before a reload is not applied again", () => {
  const { server, labels, open } = browser();
  const first = open("first");
  first.edit("Add", add("new"));
  server.deliverUp(server.connections[0]);
  server.deliverUp(server.connections[0]);
  first.replica.close();

  expect(open("next").layout).toEqual(server.layout);
  expect(labels()).toEqual(["Add"]);
});

test("a command that someone else sent under this tab's id, with a high seq, costs it no edit", () => {
  const { server, settle, labels, openOffline } = browser();
  const editor = openOffline("mine");
  editor.edit("Mine", move("p0", 1));
  server.carryOut({ seq: 1000, label: "Stray", ops: move("p1", 2) }, "mine");
  settle();

  expect(labels()).toEqual(["Stray", "Mine"]);
  expect(heightsOf(editor.layout)).toEqual([1, 2, 0]);
});

test("a drag goes on unharmed when another tab sends its first half", () => {
  const { server, settle, open, openOffline } = browser();
  const dragging = openOffline("dragging");
  dragging.edit("Drag", move("p0", 1), "g");
  open("other");
  dragging.edit("Drag", move("p1", 2), "g");
  settle();

  expect(heightsOf(server.layout)).toEqual([1, 2, 0]);
  expect(server.commands.length).toBe(2);
});

test("those that no longer apply are reported, until that is dismissed, and the rest are saved", async () => {
  const { server, settle, openOffline } = browser();
  const editor = openOffline("mine");
  editor.edit("Move point", move("p1", 5));
  editor.edit("Move another", move("p2", 6));
  server.carryOut({ seq: 1, ops: [remove(pointKey("t", "p1"))] }, "theirs");
  settle();
  await vi.advanceTimersByTimeAsync(2000);

  expect(heightsOf(editor.layout)).toEqual([0, 6]);
  expect(editor.notices.shown.value).toMatchObject([
    {
      text: "1 of 2 edits made offline could not be applied: Move point (a point that it needs has been deleted)",
      persistent: true,
    },
  ]);
});

test("a refusal whose answer was lost is reported, though a later edit was stored", () => {
  const { server, settle, open } = browser();
  const editor = open("mine");
  editor.edit("Move what is gone", move("gone", 5));
  editor.edit("Move", move("p2", 6));
  const [connection] = server.connections;
  while (connection.up.length > 0) {
    server.deliverUp(connection);
  }
  server.cut(connection);
  settle();

  expect(noticesOf(editor)).toEqual([expect.stringContaining("1 of 2 edits made offline could not be applied")]);
});

test("a long backlog keeps within what the server remembers, and all of it arrives", () => {
  const { server, openOffline } = browser();
  const editor = openOffline("mine");
  for (let y = 1; y <= 300; y++) {
    editor.edit("Move", move("p0", y));
  }
  vi.advanceTimersByTime(300);
  const [connection] = server.connections;
  server.deliverDown(connection);
  expect(connection.up.filter(({ type }) => type === "edit").length).toBe(128);

  server.deliverAll();
  expect([server.commands.length, editor.replica.status.value]).toEqual([300, "saved"]);
  expect(editor.layout).toEqual(server.layout);
});

test("undo and redo work offline on what was never sent, and on nothing else", async () => {
  const { server, storage, labels, settle, open } = browser();
  const editor = open("mine");
  editor.edit("Sent", move("p0", 1), "g");
  server.cut(server.connections[0]);
  editor.edit("Sent", move("p0", 2), "g");
  editor.edit("Kept", move("p1", 3));
  editor.edit("Regretted", move("p2", 4));

  for (const type of ["undo", "undo", "undo", "redo"]) {
    await editor.run({ type });
  }
  expect(heightsOf(editor.layout)).toEqual([2, 3, 0]);
  expect(editor.replica.steps.value).toEqual({ undo: "Kept", redo: "Regretted" });
  expect([...storage.items.values()].join()).not.toContain("Regretted");
  settle();
  expect(labels()).toEqual(["Sent", "Sent", "Kept"]);
});

test("an edit for which the browser has no room is at risk, and is still sent", () => {
  const { labels, settle, openOffline } = browser(new FakeStorage(400));
  const editor = openOffline("mine");
  editor.edit("Small", move("p0", 1));
  expect(editor.replica.outbox.atRisk).toBe(false);
  editor.edit("Large", [...move("p0", 2), ...add("x".repeat(400))]);
  expect(editor.replica.outbox.atRisk).toBe(true);

  settle();
  expect([labels(), editor.replica.outbox.atRisk]).toEqual([["Small", "Large"], false]);
});

test("a tab with a view link leaves the waiting edits for one that may send them", () => {
  const { server, labels, open, openOffline } = browser();
  const editor = openOffline("first");
  editor.edit("Waiting", move("p0", 1));
  editor.replica.close();

  server.role = "view";
  open("viewer");
  expect(labels()).toEqual([]);
  server.role = "edit";
  open("editor");
  expect(labels()).toEqual(["Waiting"]);
});

test("what is damaged in the storage is passed over", () => {
  const { storage, open } = browser();
  storage.setItem("monorail.pending.test.old.1", '{"client":"old","seq":1,"comm');
  storage.setItem("monorail.pending.test.old.2", "null");
  expect(open("next").replica.status.value).toBe("saved");
});

test("an edit that waited says which revision it was made on, and both sides hear of work that it replaced", () => {
  const { server, open, openOffline } = browser();
  const theirs = new Editor("test", server.join("theirs"));
  const mine = openOffline("mine");
  mine.edit("Move point", move("p1", 5));
  theirs.edit("Move", move("p1", 6));
  server.deliverAll();
  mine.replica.close();

  server.extras = { authorName: "Me", overwritten: [{ id: "theirs", name: "Them", ops: move("p1", 6) }] };
  const next = open("next");
  expect(server.commands.map(({ since }) => since)).toEqual([undefined, 0]);
  expect(noticesOf(next)).toEqual(["An edit made offline replaced newer work by Them: Move point"]);
  expect(noticesOf(theirs)).toEqual([expect.stringContaining("Me is back with edits made offline")]);
});

test("a server that comes back with an earlier revision is reported", () => {
  const { server, settle, open } = browser();
  const editor = open("mine");
  editor.edit("Move", move("p1", 5));
  server.deliverAll();
  server.cut(server.connections[0]);
  server.revision = 0;
  settle();
  expect(noticesOf(editor)).toEqual([expect.stringContaining("an earlier version of this layout")]);
});

test("with the storage full, another tab sends nothing that would make this one lose an edit", () => {
  const large = [...move("p0", 2), ...add("x".repeat(400))];
  const scripts = {
    "a small edit after a large one": [[large], [move("p1", 3)]],
    "a drag that outgrows the room": [
      [move("p1", 3), "g"],
      [large, "g"],
    ],
  };
  for (const [name, edits] of Object.entries(scripts)) {
    const { server, settle, open, openOffline } = browser(new FakeStorage(400));
    const editor = openOffline("mine");
    for (const [ops, gesture] of edits) {
      editor.edit("Edit", ops, gesture);
    }
    open("other");
    settle();
    expect(heightsOf(server.layout), name).toEqual([2, 3, 0, 9]);
  }
});

test("what a closed tab left is sent before an open one's next edit, and does not undo it later", () => {
  const { server, labels, open, openOffline } = browser();
  const staying = open("staying");
  const closing = openOffline("closing");
  closing.edit("Earlier", move("p0", 1));
  closing.replica.close();

  staying.edit("Later", move("p0", 7));
  server.deliverAll();
  expect([labels(), heightsOf(server.layout)]).toEqual([
    ["Earlier", "Later"],
    [7, 0, 0],
  ]);
});

test("an edit that is too large to send is taken off the screen", async () => {
  const { server, open } = browser();
  const editor = open("mine");
  editor.edit("x".repeat(17_000_000), move("p0", 1));
  await vi.advanceTimersByTimeAsync(0);
  expect(editor.layout).toEqual(server.layout);
});
