import { expect, onTestFinished, test } from "vitest";
import { stateAt } from "../ride/journey";
import { deskWithRide } from "../testing/riding";

function listening() {
  const ride = deskWithRide();
  const { driftMeter } = ride.desk.editor;
  const sockets = [];
  onTestFinished(
    driftMeter.listen((events) => {
      sockets.push(events);
      return { send() {}, close() {} };
    }),
  );
  const { train, journey } = ride.at(0);
  const driftOf = (time, error = 0) => {
    const head = stateAt(train, journey, time).head + error;
    sockets[0].message(JSON.stringify({ type: "frame", time, trains: [{ id: "a", head, direction: 1 }] }));
    return driftMeter.drifts.value.get("a").drift;
  };
  return { ...ride, driftOf };
}

test("a frame that is late is compared with its own moment, not with the present", () => {
  const { at, driftOf } = listening();
  at(10);
  expect(driftOf(9.7)).toBe(0);
});

test("the head is the one that the server sent, not one that the browser works out for it", () => {
  const { at, driftOf } = listening();
  at(10);
  expect(driftOf(9.9, 40)).toBeCloseTo(-40);
});

test("a frame from before a new leg is compared with what was shown before it", () => {
  const { leg, send, at, driftOf } = listening();
  at(10);
  send({ ...leg, depart: 1, arrive: leg.arrive + 1 });
  expect(driftOf(9.9)).toBe(0);
  expect(driftOf(10.1)).toBeCloseTo(-1500);
});

test("what is left to catch up is counted as it was at the frame's moment", () => {
  const { leg, send, at, driftOf } = listening();
  const { displayCatchUpSpeed } = at(10).train.config;
  // At cruise, a leg that left 0.02 s later puts the train 30 cm back.
  send({ ...leg, depart: 0.02, arrive: leg.arrive + 0.02 });
  at(11);
  expect(driftOf(10)).toBeCloseTo(0);
  expect(driftOf(10 + 10 / displayCatchUpSpeed)).toBeCloseTo(-10);
  expect(driftOf(10.9)).toBeCloseTo(-30);
});
