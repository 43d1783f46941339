import { expect, test } from "vitest";
import { keyOf, pointKey } from "../../core/document/key";
import { remove, set } from "../../core/document/op";
import { bendPositions, testEditorWith } from "../testing/test-editor";

const records = {
  station: { west: { track: "t", point: "p0" } },
  zone: { slow: { track: "t", point: "p1", offset: 1000, length: 3000 } },
  marker: { horn: { track: "t", point: "p1", offset: -2000 } },
  note: { look: { position: [0, 5000, 0] } },
};

function middleOfLabel({ editor }, id) {
  const { x, y, width, height } = editor.labels.ofRecords.find(({ key }) => key.id === id);
  return { x: x + width / 2, y: y + height / 2 };
}

test.each(["west", "slow", "horn", "look"])("a click on the label of %s selects it, with nothing drawn", (id) => {
  const app = testEditorWith(records);
  expect(app.click(middleOfLabel(app, id)).selected).toEqual([id]);
});

test("a label follows the camera and goes with its record at once", () => {
  const app = testEditorWith(records);
  const before = middleOfLabel(app, "west");
  app.editor.camera.set({ target: [-5000, 0, 500] });
  expect(app.click(before).selected).toEqual([]);

  const after = middleOfLabel(app, "west");
  app.editor.edit("Delete station", [remove(keyOf("station", "west"))]);
  expect(app.editor.labels.recordLabelAt(after)).toBeUndefined();
});

test("moving the pointer does not place the labels again", () => {
  const app = testEditorWith(records);
  const placed = app.editor.labels.placed.value;
  app.move(middleOfLabel(app, "west")).move(bendPositions[2]);
  expect(app.editor.labels.placed.value).toBe(placed);
});

test("a point is no longer hovered once an edit has moved it from under the pointer", () => {
  const app = testEditorWith({}).move(bendPositions[2]);
  expect(app.tools.target.value.hit.part).toBe("point");
  app.editor.edit("Move point", [set(pointKey("t", "p2"), { position: [7000, 4000, 1000] })]);
  expect(app.tools.target.value.hit).toBeUndefined();
});
