// A layout may hold far more than can be drawn in full.

import { expect, test } from "vitest";
import { bakeLine } from "../../core/ride/line";
import { Roller, rollStepsPerTrain } from "../../core/ride/roll";
import { layoutOf, unattended } from "../../core/testing/layouts";
import { trainsToDraw } from "../../editor/view/drawn-trains";
import { Platforms } from "./platforms";
import { Pylons } from "./pylons";
import { SceneSpace } from "./scene-space";
import { Trains } from "./trains";

function listOf(length, make) {
  return Array.from({ length }, (_, i) => make(i));
}

/** A straight line with a point every 3 km, and a station of the greatest length on each. */
function lineOf(points, trains = []) {
  const layout = layoutOf({
    configs: [{ id: "c" }],
    tracks: [{ id: "t", points: listOf(points, (i) => ({ id: `p${i}`, position: [i * 300_000, 0, 1000] })) }],
    stations: listOf(points, (i) => ({ id: `s${i}`, track: "t", point: `p${i}`, platformLength: 100_000 })),
    trains: trains.map((wagons, i) => ({ id: `a${i}`, track: "t", config: "c", wagons })),
  });
  return bakeLine(layout);
}

/** Each stands a kilometre further on than the last. */
function standing({ trains }) {
  return trains.map((train, i) => ({ train, state: { head: i * 100_000, direction: 1 }, refreshes: 0 }));
}

function bodiesOf(line) {
  const trains = new Trains({ get: () => undefined });
  trains.update(standing(line), undefined, new SceneSpace());
  const wagons = trains.children.flatMap((train) => train.children);
  return wagons.map((wagon) => wagon.children[0].geometry);
}

test.each([
  { points: 10, pylonsOnEach: 100, slicesInEach: 120 },
  { points: 2000, pylonsOnEach: 20, slicesInEach: 8 },
])("$points long segments and platforms share out the pylons and slices", ({ points, pylonsOnEach, slicesInEach }) => {
  const [line, pylons, platforms] = [lineOf(points), new Pylons(), new Platforms()];
  pylons.update(line, new SceneSpace());
  platforms.update(line, new SceneSpace());

  const boxesInPylon = 4;
  expect(pylons.count).toBe((points - 1) * pylonsOnEach * boxesInPylon);
  expect(platforms.children[0].count).toBe(points * slicesInEach);
});

test("trains that are alike share their wagons' geometry", () => {
  const bodies = bodiesOf(lineOf(2, Array(100).fill([{}, {}, {}])));
  expect([bodies.length, new Set(bodies).size]).toEqual([300, 3]);
});

test("past five hundred different wagons, the rest are boxes", () => {
  const trains = listOf(3, (train) => listOf(200, (wagon) => ({ length: 100 + 200 * train + wagon })));
  const cornersOfBox = 36;
  const boxes = bodiesOf(lineOf(2, trains)).filter(({ attributes }) => attributes.position.count === cornersOfBox);
  expect(boxes.length).toBe(100);
});

test("of too many wagons, those of the nearest trains are drawn", () => {
  const trains = standing(lineOf(20, Array(30).fill(Array(200).fill({}))));
  const drawn = trainsToDraw(trains, [2_900_000, 0, 0]);
  expect(drawn).toEqual(trains.slice(-10).reverse());
});

test.each([
  { trains: 25, sways: true },
  { trains: 26, sways: false },
])("$trains trains of 200 wagons sway: $sways", ({ trains, sways }) => {
  const line = lineOf(3, Array(trains).fill(Array(200).fill({})));
  const [[train], roller] = [line.trains, new Roller()];
  const [leg] = unattended(train);
  roller.advance(train, [leg], 20, rollStepsPerTrain(line.trains));
  expect(roller.rolls.some((roll) => roll !== 0)).toBe(sways);
});
