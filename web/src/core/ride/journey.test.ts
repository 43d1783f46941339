import { describe, expect, test } from "vitest";
import type { Layout } from "../document/records.generated";
import { itemAt } from "../math/list";
import { shuttleLayout, trainOf, unattended, withPointMoved } from "../testing/layouts";
import { carryOver } from "../traffic/edit";
import { nextLeg, settle, stateAt } from "./journey";
import type { Journey } from "./journey.generated";
import { bakeLine } from "./line";
import type { BakedTrain } from "./train";

function firstLegs(train: BakedTrain, count: number) {
  const legs = [];
  for (const leg of unattended(train)) {
    if (legs.push(leg) === count) {
      break;
    }
  }
  return { ...train.start(0), legs };
}

describe("a journey", () => {
  const train = trainOf(bakeLine(shuttleLayout()));
  const journey = firstLegs(train, 2);
  const { arrive } = itemAt(journey.legs, 0);

  test("moves from a leg's departure until just before its arrival", () => {
    const speeds = [-1, 0, arrive - 1e-6, arrive].map((time) => stateAt(train, journey, time).speed);
    expect(speeds).toEqual([0, 50, 50, 0]);
  });

  test("settles at the stop of each leg that has arrived", () => {
    expect(settle(train, journey, arrive - 1)).toBe(journey);
    expect(settle(train, journey, arrive)).toMatchObject({
      stand: { station: "B", since: arrive },
      legs: [{ to: "A" }],
    });
  });

  test("stands at the end of a leg whose station is missing", () => {
    const withoutStations = trainOf(bakeLine(shuttleLayout({ stations: [] })));
    expect(stateAt(withoutStations, journey, arrive + 1).head).toBeCloseTo(90_000);
  });
});

test.each([
  ["no-wagons", { wagons: [] }],
  ["too-long", { wagons: [{ length: 100_001 }] }],
  ["no-stop-ahead", { wagons: [{ length: 100_000 }] }],
  ["end-of-ride", { startStation: "B", atEnd: "stay" }],
] as const)("a train is held with %s", (hold, fields) => {
  const train = trainOf(bakeLine(shuttleLayout({ trains: [{ track: "t", config: "c", ...fields }] })));
  expect(nextLeg(train, train.start(0), 0)).toBe(hold);
  expect([...unattended(train)]).toEqual([]);
});

describe("an edit during a leg", () => {
  const stations = [
    { id: "A", track: "t", point: "p0" },
    { id: "B", track: "t", point: "p1", offset: -9000 },
  ];
  const plateau = [
    [0, 0],
    [0.2, 0.35],
    [0.7, 0.35],
    [1, 1],
  ] as const;

  test.each<[string, Layout]>([
    ["constant rates", shuttleLayout({ stations })],
    ["gentle ends", shuttleLayout({ stations, configs: [{ id: "c", accelExponent: 2, decelExponent: 2 }] })],
    [
      "a zone",
      shuttleLayout({ stations, zones: [{ track: "t", point: "p0", offset: 7000, length: 900, speed: 400 }] }),
    ],
    // At this speed, 0.35 · cruise / cruise is not 0.35.
    [
      "a plateau",
      shuttleLayout({ stations, configs: [{ id: "c", maxSpeed: 1466, useCurves: true, decelCurve: plateau }] }),
    ],
  ])("in a 60 Hz drag elsewhere leaves the ride alone: %s", (_, layout) => {
    const first = bakeLine(layout);
    const undisturbed = firstLegs(trainOf(first), 1);
    const { arrive } = itemAt(undisturbed.legs, 0);

    let line = first;
    let journey: Journey = undisturbed;
    // It starts late, since an edit would cut short the crawl at the speed floor.
    for (let time = arrive / 2; time < arrive + 1; time += 1 / 60) {
      const next = bakeLine(withPointMoved(line.layout, 4, [100_000, 1000 * time, 0]), line);
      journey = carryOver(trainOf(line), trainOf(next), journey, time);
      line = next;
      expect(stateAt(trainOf(line), journey, time).head).toBeCloseTo(
        stateAt(trainOf(first), undisturbed, time).head,
        1,
      );
    }
    expect(journey.stand.station).toBe("B");
  });

  test.each([
    [0.2, "B"],
    [-0.9, "B"],
    [-500, "B"],
    [-20_000, undefined],
  ])("that moves the stop by %d cm as the train arrives leaves it at %s", (shift, station) => {
    const before = trainOf(bakeLine(shuttleLayout({ stations })));
    const moved = stations.with(1, { id: "B", track: "t", point: "p1", offset: -9000 + shift });
    const after = trainOf(bakeLine(shuttleLayout({ stations: moved })));

    const journey = firstLegs(before, 1);
    const time = itemAt(journey.legs, 0).arrive - 0.001;
    expect(settle(after, carryOver(before, after, journey, time), time + 1).stand.station).toBe(station);
  });
});
