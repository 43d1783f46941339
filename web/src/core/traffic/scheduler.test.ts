import { expect, test } from "vitest";
import { start } from "../ride/journey";
import { bakeLine } from "../ride/line";
import { shuttleLayout, trainOf } from "../testing/layouts";
import { runOf } from "./run";
import { Scheduler } from "./scheduler";
import { never, presentWait, waitAfter } from "./wait";

const withStations = (fields) =>
  shuttleLayout({ stations: shuttleLayout().stations.map((each) => ({ ...each, ...fields })) });
const train = trainOf(bakeLine(shuttleLayout()));
const [out, back] = runOf(train).legs;
const arrived = { ...start(train, 0), legs: [out] };

test("a train does not wait at the timed stop that it starts from, and waits at the next", () => {
  expect(waitAfter(train, start(train, 7))).toEqual({ reason: "timer", until: 7 });
  expect(waitAfter(train, arrived)).toEqual({ reason: "timer", until: out.arrive + 10 });
});

test("a lever stop waits for the lever, unless the run is unattended", () => {
  const atLevers = trainOf(bakeLine(withStations({ stop: "lever" })));
  expect(waitAfter(atLevers, arrived)).toEqual({ reason: "lever", until: never });
  expect(waitAfter(atLevers, arrived, true)).toEqual({ reason: "timer", until: out.arrive + 10 });
  expect(new Scheduler([atLevers]).nextWake()).toBe(never);
});

test("a train with nowhere to go is held, and says why", () => {
  const oneWay = trainOf(bakeLine(shuttleLayout({ trains: [{ track: "t", config: "c", atEnd: "stay" }] })));
  expect(waitAfter(oneWay, arrived)).toEqual({ reason: "held", until: never, hold: "end-of-ride" });
});

test("a leg that is planned already ends the present wait", () => {
  const planned = { ...start(train, 0), legs: [{ ...out, depart: 3 }] };
  expect(presentWait(train, planned)).toEqual({ reason: "timer", until: 3 });
});

test("a leg is planned half a second before its timed stop ends", () => {
  const scheduler = new Scheduler([train]);
  expect(scheduler.advance(0)).toEqual([{ train: train.id, leg: out }]);
  expect(scheduler.nextWake()).toBe(back.depart - 0.5);
  expect(scheduler.advance(scheduler.nextWake())).toEqual([{ train: train.id, leg: back }]);
});

test("tiny legs with no wait are a tenth of a second apart, as on the server", () => {
  const stations = [50_000, 50_002].map((offset) => ({ track: "t", point: "p0", offset, align: "center", wait: 0 }));
  const run = runOf(trainOf(bakeLine(shuttleLayout({ stations }))));
  expect(run.legs.map(({ depart }) => depart)).toEqual([0, 0.1]);
  expect(run.roundTrip).toBeCloseTo(0.2);
});
