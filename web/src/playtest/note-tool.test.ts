import { expect, test } from "vitest";
import { create } from "../core/document/op";
import { TestSession } from "./testing/test-session";

/** A rider who has just pressed the key of the note tool. */
function startNote() {
  const testSession = new TestSession();
  testSession.interaction.useItem("marker");
  const answer = () => {
    testSession.edit(create({ kind: "note", id: "n" }, { name: "Look here", position: [0, 0, 0] }));
    testSession.receive({ type: "used", rider: "app", item: "marker", cooldowns: {}, note: "n" });
  };
  const notes = () => testSession.app.saved.notes.map(({ name }) => name);
  return { testSession, noteTool: testSession.session.noteTool, answer, notes };
}

test("typing starts before the server has answered, and ends if it refuses", () => {
  const { testSession, noteTool } = startNote();
  expect(noteTool.isTyping.value).toBe(true);
  testSession.receive({
    type: "refused",
    do: "use",
    error: { code: "not_now", message: "the marker is ready in 1.0 s" },
  });
  expect(noteTool.isTyping.value).toBe(false);
});

test.each([
  [{ text: "Gap" }, ["Gap"]],
  [{ text: "" }, ["Look here"]],
  ["cancelled", []],
])("the outcome %o leaves %o, whether the rider or the server is first", (outcome, want) => {
  const [quick, slow] = [startNote(), startNote()];
  quick.noteTool.finish(outcome);
  quick.noteTool.finish({ text: "What the field held as it closed" });
  quick.answer();
  slow.answer();
  slow.noteTool.finish(outcome);
  expect([quick.notes(), slow.notes()]).toEqual([want, want]);
});

test("with no server, the rider is told so before they type", () => {
  const testSession = new TestSession();
  testSession.app.server.cut(testSession.app.server.connections[0]);
  testSession.interaction.useItem("marker");
  expect(testSession.session.noteTool.isTyping.value).toBe(false);
  expect(testSession.app.notices).toContain("This needs the server, which cannot be reached");
});
