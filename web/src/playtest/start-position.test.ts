import { expect, test } from "vitest";
import { dot, flat, normalize, sub } from "../core/math/vec";
import { expectNear } from "../editor/testing/test-editor";
import { spawnOnEntry } from "./start-position";
import { testRiderOnShuttle } from "./testing/test-rider";

function enteredWith(selected, records) {
  const { editor, world, app } = testRiderOnShuttle({}, records);
  app.select(selected);
  editor.camera.set({ yaw: 0 });
  return spawnOnEntry(editor, world, 0);
}

const block = { ledge: { position: [0, 5000, 0], size: [1000, 1000, 300] } };

test("a selected block is entered on its top", () => {
  expectNear(enteredWith({ kind: "block", id: "ledge" }, { block }).position, [0, 5000, 300], 2);
});

test("a selected crate at an edge is entered from a side that has a floor, facing it", () => {
  const position = [-460, 5000, 300];
  const body = enteredWith({ kind: "crate", id: "box" }, { block, crate: { box: { position } } });
  expect(body.position[0]).toBeGreaterThan(-500);
  expect(dot(body.lookDirection, normalize(flat(sub(position, body.position))))).toBeCloseTo(1);
});

test("at a station with no train, a rider looks up the line to where it is", () => {
  expect(enteredWith({ kind: "station", id: "East" }).lookDirection[0]).toBeLessThan(-0.9);
});
