import { expect, test } from "vitest";
import { expectNear } from "../editor/testing/test-editor";
import { RiderCamera } from "./camera";
import { TestRider } from "./testing/test-rider";

/** Where the camera comes to rest, for a rider at the origin who faces along X. */
function eyeAmong(block, isThirdPerson = true) {
  const testRider = new TestRider({ block }).place([0, 0, 1]).wait(0.2);
  const riderCamera = new RiderCamera(testRider.world);
  const { camera } = testRider.editor;
  camera.set(riderCamera.viewpoint(testRider.body, isThirdPerson, 10));
  return { eye: camera.eye, seesRider: riderCamera.seesRider };
}

test("in the first person the camera is in the rider's head", () => {
  const { eye, seesRider } = eyeAmong({}, false);
  expectNear(eye, [0, 0, 162], 1);
  expect(seesRider).toBe(false);
});

test("a wall at the shoulder takes the camera in sideways, and leaves it its distance", () => {
  const [open, beside] = [eyeAmong({}), eyeAmong({ wall: { position: [0, 85, 0], size: [2000, 100, 500] } })];
  expect(beside.eye[0]).toBeCloseTo(open.eye[0]);
  expect([open.eye[1] > 35, beside.eye[1] < 35, beside.seesRider]).toEqual([true, true, true]);
});

test("a wall behind keeps the camera on this side of it, too near to show the rider", () => {
  const { eye, seesRider } = eyeAmong({ wall: { position: [-150, 0, 0], size: [100, 2000, 500] } });
  expect(eye[0]).toBeCloseTo(-100 + 17, 0);
  expect(seesRider).toBe(false);
});
