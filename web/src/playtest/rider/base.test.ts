import { describe, expect, test } from "vitest";
import { create, remove, set } from "../../core/document/op";
import { intoBasis } from "../../core/math/rotation";
import { distance, length } from "../../core/math/vec";
import { expectNear } from "../../editor/testing/test-editor";
import { trialOnShuttle } from "../testing/test-rider";
import { Controller } from "./controller";
import { spawnAtStation } from "./spawn";

function aboard(options, more) {
  const trial = trialOnShuttle(options, more);
  return trial.place([200, 40, 1], { car: trial.world.cars[1] }).wait(0.3);
}

function onPlatform(trial) {
  const [track] = trial.world.line.tracks;
  trial.controller = new Controller(spawnAtStation(trial.world, { track, station: track.stations[0] }, 0), trial.world);
  return trial.wait(0.3);
}

const speedOf = (trial) => trial.editor.replica.trains.all[0].state.speed;

describe.each([30, 60, 144])("at %i frames a second", (rate) => {
  test("after a leg of curves, braking and jumps on the spot, a rider is within 1 cm of where they began", () => {
    const trial = aboard({ rate });
    const [began, beganInWorld] = [trial.body.position, trial.feet];
    const { arrive } = trial.depart(1);

    let jumps = 0;
    for (; trial.app.time < arrive; jumps++) {
      trial.jump().peak();
      trial.wait(0.1);
    }
    expect(jumps).toBeGreaterThan(15);
    expect(distance(trial.feet, beganInWorld)).toBeGreaterThan(20_000);
    expect(trial.body.car).toBe(trial.world.cars[1]);
    expectNear(trial.body.position, began, 1);
  });
});

test("a rider walks from the platform through an open door, and moves with the wagon from there", () => {
  const trial = onPlatform(trialOnShuttle());
  expect([trial.gait, trial.body.car]).toEqual(["walking", undefined]);

  trial.hold({ ahead: 1 }, 3);
  expect(trial.body.car).toBeDefined();
  expect(trial.body.position[1], "the door on the far side is shut").toBeCloseTo(-140 + 10 + 34, 0);
});

test("doors shut before the train leaves, stay shut on the way, and open at the next stop", () => {
  const trial = aboard();
  const { doors } = trial.body.car;
  const { depart, arrive } = trial.depart(3);
  expect([doors.openness(-1), doors.openness(1)]).toEqual([0, 1]);

  trial.until(() => trial.app.time >= depart);
  trial.hold({}, arrive - depart - 0.1, () => expect(doors.openness(1)).toBe(0));
  trial.wait(1);
  expect([doors.openness(-1), doors.openness(1)]).toEqual([0, 1]);
});

test("walking in a moving wagon is as walking in a standing one, and its walls hold", () => {
  const [standing, moving] = [aboard(), aboard()];
  moving.depart();
  for (const trial of [standing, moving]) {
    trial.wait(8).hold({ ahead: 1, right: -0.2 }, 0.5).jump({ ahead: 1 }).hold({ ahead: 1, runs: true }, 3);
  }
  expect(speedOf(moving)).toBeGreaterThan(500);
  expectNear(moving.body.position, standing.body.position, 0.01);
  expect(moving.body.car.holds(moving.body.position)).toBe(true);
});

test("a shut wagon carries its riders through a wall", () => {
  const trial = aboard({}, { block: { wall: { position: [6000, 0, 0], size: [100, 2000, 2000] } } });
  const began = trial.body.position;
  trial.wait(trial.depart().arrive);
  expectNear(trial.body.position, began, 0.01);
});

test("whoever steps off the roof keeps the train's velocity", () => {
  const trial = trialOnShuttle({ movement: { airControl: 0 } });
  const car = trial.world.cars[1];
  trial.place([0, 90, 301], { car }).wait(0.3).depart();
  trial.wait(5);
  expect(trial.body.car).toBe(car);

  trial.until(() => trial.body.car === undefined, { right: 1 });
  expect(speedOf(trial)).toBeGreaterThan(500);
  const [along, across] = intoBasis(trial.body.velocity, car.frame.basis);
  expect(along / speedOf(trial)).toBeCloseTo(1, 1);
  expect(across / trial.rules.walkSpeed).toBeCloseTo(1, 1);
});

test("whoever lands on a passing roof is carried off", () => {
  const trial = trialOnShuttle();
  trial.depart();
  trial.wait(2);
  const [x, y, z] = trial.world.cars[0].frame.position;
  trial.place([x + 200, y + 100, z + 320]).wait(1);
  expect(trial.body.car?.base.train).toBe("a");
  expect(length(trial.body.velocity)).toBe(0);
});

test("a train pushes someone in its way aside, and never takes them in", () => {
  const trial = trialOnShuttle();
  const [x, y, rail] = trial.world.line.tracks[0].curve.positionAt(10_000);
  const spot = [x, y, rail - trial.world.line.trains[0].config.hangOffset - 20];
  trial.edit(create({ kind: "block", id: "b" }, { name: "Stand", position: [x, y, 0], size: [900, 2000, spot[2]] }));
  trial.place(spot).depart();
  trial.wait(14, () => expect(trial.body.car?.holds(trial.body.position) ?? false).toBe(false));
  expect(distance(trial.feet, spot)).toBeGreaterThan(100);
});

test("an edit that moves the line carries a rider along, and one that deletes the train drops them there", () => {
  const trial = aboard();
  const began = trial.body.position;
  trial.edit(set({ kind: "point", track: "t", id: "p1" }, { position: [0, 1500, 1200] }));
  expectNear(trial.wait(0.5).body.position, began, 0.01);

  const { feet } = trial;
  trial.edit(remove({ kind: "train", id: "a" }));
  expectNear(trial.frame().feet, feet, 2);
  expect(trial.body.car).toBeUndefined();
});
