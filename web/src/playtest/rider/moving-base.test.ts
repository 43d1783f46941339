import { describe, expect, test } from "vitest";
import { create, remove, set } from "../../core/document/op";
import { intoBasis } from "../../core/math/rotation";
import { distance, length } from "../../core/math/vec";
import { expectNear } from "../../editor/testing/test-editor";
import { testRiderOnShuttle } from "../testing/test-rider";
import { Controller } from "./controller";
import { spawnAtStation } from "./spawn";

function aboard(options, more) {
  const testRider = testRiderOnShuttle(options, more);
  return testRider.place([200, 40, 1], { wagon: testRider.world.wagons[1] }).wait(0.3);
}

function onPlatform(testRider) {
  const [track] = testRider.world.line.tracks;
  testRider.controller = new Controller(
    spawnAtStation(testRider.world, { track, station: track.stations[0] }, 0),
    testRider.world,
  );
  return testRider.wait(0.3);
}

const speedOf = (testRider) => testRider.editor.replica.trains.all[0].state.speed;

describe.each([30, 60, 144])("at %i frames a second", (rate) => {
  test("after a leg of curves, braking and jumps on the spot, a rider is within 1 cm of where they began", () => {
    const testRider = aboard({ rate });
    const [began, beganInWorld] = [testRider.body.position, testRider.feet];
    const { arrive } = testRider.depart(1);

    let jumps = 0;
    for (; testRider.app.time < arrive; jumps++) {
      testRider.jump().peak();
      testRider.wait(0.1);
    }
    expect(jumps).toBeGreaterThan(15);
    expect(distance(testRider.feet, beganInWorld)).toBeGreaterThan(20_000);
    expect(testRider.body.wagon).toBe(testRider.world.wagons[1]);
    expectNear(testRider.body.position, began, 1);
  });
});

test("a rider walks from the platform through an open door, and moves with the wagon from there", () => {
  const testRider = onPlatform(testRiderOnShuttle());
  expect([testRider.mode, testRider.body.wagon]).toEqual(["walking", undefined]);

  testRider.hold({ ahead: 1 }, 3);
  expect(testRider.body.wagon).toBeDefined();
  expect(testRider.body.position[1], "the door on the far side is shut").toBeCloseTo(-140 + 10 + 34, 0);
});

test("doors shut before the train leaves, stay shut on the way, and open at the next stop", () => {
  const testRider = aboard();
  const { doors } = testRider.body.wagon;
  const { depart, arrive } = testRider.depart(3);
  expect([doors.openness(-1), doors.openness(1)]).toEqual([0, 1]);

  testRider.until(() => testRider.app.time >= depart);
  testRider.hold({}, arrive - depart - 0.1, () => expect(doors.openness(1)).toBe(0));
  testRider.wait(1);
  expect([doors.openness(-1), doors.openness(1)]).toEqual([0, 1]);
});

test("walking in a moving wagon is as walking in a standing one, and its walls hold", () => {
  const [standing, moving] = [aboard(), aboard()];
  moving.depart();
  for (const testRider of [standing, moving]) {
    testRider.wait(8).hold({ ahead: 1, right: -0.2 }, 0.5).jump({ ahead: 1 }).hold({ ahead: 1, runs: true }, 3);
  }
  expect(speedOf(moving)).toBeGreaterThan(500);
  expectNear(moving.body.position, standing.body.position, 0.01);
  expect(moving.body.wagon.holds(moving.body.position)).toBe(true);
});

test("a shut wagon carries its riders through a wall", () => {
  const testRider = aboard({}, { block: { wall: { position: [6000, 0, 0], size: [100, 2000, 2000] } } });
  const began = testRider.body.position;
  testRider.wait(testRider.depart().arrive);
  expectNear(testRider.body.position, began, 0.01);
});

test("whoever steps off the roof keeps the train's velocity", () => {
  const testRider = testRiderOnShuttle({ movement: { airControl: 0 } });
  const wagon = testRider.world.wagons[1];
  testRider.place([0, 90, 301], { wagon }).wait(0.3).depart();
  testRider.wait(5);
  expect(testRider.body.wagon).toBe(wagon);

  testRider.until(() => testRider.body.wagon === undefined, { right: 1 });
  expect(speedOf(testRider)).toBeGreaterThan(500);
  const [along, across] = intoBasis(testRider.body.velocity, wagon.frame.basis);
  expect(along / speedOf(testRider)).toBeCloseTo(1, 1);
  expect(across / testRider.rules.walkSpeed).toBeCloseTo(1, 1);
});

test("whoever lands on a passing roof is carried off", () => {
  const testRider = testRiderOnShuttle();
  testRider.depart();
  testRider.wait(2);
  const [x, y, z] = testRider.world.wagons[0].frame.position;
  testRider.place([x + 200, y + 100, z + 320]).wait(1);
  expect(testRider.body.wagon?.base.train).toBe("a");
  expect(length(testRider.body.velocity)).toBe(0);
});

test("a train pushes someone in its way aside, and never takes them in", () => {
  const testRider = testRiderOnShuttle();
  const [x, y, rail] = testRider.world.line.tracks[0].curve.positionAt(10_000);
  const spot = [x, y, rail - testRider.world.line.trains[0].config.hangOffset - 20];
  testRider.edit(
    create({ kind: "block", id: "b" }, { name: "Stand", position: [x, y, 0], size: [900, 2000, spot[2]] }),
  );
  testRider.place(spot).depart();
  testRider.wait(14, () => expect(testRider.body.wagon?.holds(testRider.body.position) ?? false).toBe(false));
  expect(distance(testRider.feet, spot)).toBeGreaterThan(100);
});

test("an edit that moves the line carries a rider along, and one that deletes the train drops them there", () => {
  const testRider = aboard();
  const began = testRider.body.position;
  testRider.edit(set({ kind: "point", track: "t", id: "p1" }, { position: [0, 1500, 1200] }));
  expectNear(testRider.wait(0.5).body.position, began, 0.01);

  const { feet } = testRider;
  testRider.edit(remove({ kind: "train", id: "a" }));
  expectNear(testRider.frame().feet, feet, 2);
  expect(testRider.body.wagon).toBeUndefined();
});
