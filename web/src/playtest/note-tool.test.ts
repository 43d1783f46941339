import { expect, test } from "vitest";
import { create } from "../core/document/op";
import { Outing } from "./testing/test-session";

/** A rider who has just pressed the marker's key. */
function marking() {
  const outing = new Outing();
  outing.hands.useItem("marker");
  const answer = () => {
    outing.edit(create({ kind: "note", id: "n" }, { name: "Look here", position: [0, 0, 0] }));
    outing.hear({ type: "used", rider: "app", item: "marker", cooldowns: {}, note: "n" });
  };
  const notes = () => outing.app.saved.notes.map(({ name }) => name);
  return { outing, marker: outing.session.marker, answer, notes };
}

test("typing starts before the server has answered, and ends if it refuses", () => {
  const { outing, marker } = marking();
  expect(marker.isTyping.value).toBe(true);
  outing.hear({ type: "refused", do: "use", error: { code: "not_now", message: "the marker is ready in 1.0 s" } });
  expect(marker.isTyping.value).toBe(false);
});

test.each([
  [{ text: "Gap" }, ["Gap"]],
  [{ text: "" }, ["Look here"]],
  ["cancelled", []],
])("the outcome %o leaves %o, whether the rider or the server is first", (outcome, want) => {
  const [quick, slow] = [marking(), marking()];
  quick.marker.finish(outcome);
  quick.marker.finish({ text: "What the field held as it closed" });
  quick.answer();
  slow.answer();
  slow.marker.finish(outcome);
  expect([quick.notes(), slow.notes()]).toEqual([want, want]);
});

test("with no server, the rider is told so before they type", () => {
  const outing = new Outing();
  outing.app.server.cut(outing.app.server.connections[0]);
  outing.hands.useItem("marker");
  expect(outing.session.marker.isTyping.value).toBe(false);
  expect(outing.app.notices).toContain("This needs the server, which cannot be reached");
});
