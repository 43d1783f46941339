import { expect, test } from "vitest";
import { keyOf, pointKey } from "../../core/document/key";
import { remove, set } from "../../core/document/op";
import { bend, deskWith } from "../testing/test-editor";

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
  const desk = deskWith(records);
  expect(desk.click(middleOfLabel(desk, id)).selected).toEqual([id]);
});

test("a label follows the camera and goes with its record at once", () => {
  const desk = deskWith(records);
  const before = middleOfLabel(desk, "west");
  desk.editor.camera.set({ target: [-5000, 0, 500] });
  expect(desk.click(before).selected).toEqual([]);

  const after = middleOfLabel(desk, "west");
  desk.editor.edit("Delete station", [remove(keyOf("station", "west"))]);
  expect(desk.editor.labels.recordLabelAt(after)).toBeUndefined();
});

test("moving the pointer does not place the labels again", () => {
  const desk = deskWith(records);
  const placed = desk.editor.labels.placed.value;
  desk.move(middleOfLabel(desk, "west")).move(bend[2]);
  expect(desk.editor.labels.placed.value).toBe(placed);
});

test("a point is no longer hovered once an edit has moved it from under the pointer", () => {
  const desk = deskWith({}).move(bend[2]);
  expect(desk.tools.grab.value.hit.part).toBe("point");
  desk.editor.edit("Move point", [set(pointKey("t", "p2"), { position: [7000, 4000, 1000] })]);
  expect(desk.tools.grab.value.hit).toBeUndefined();
});
