import { nextLeg, start } from "../../core/ride/journey";
import { deskWith } from "./test-editor";

/** A desk with a train of three wagons that leaves West for East, along +X, at time 0. */
export function deskWithRide() {
  const desk = deskWith(
    {
      station: { West: { track: "t", point: "p0" }, East: { track: "t", point: "p1" } },
      train: { a: { track: "t", config: "c", wagons: [{}, {}, {}] } },
    },
    {
      positions: [
        [0, 0, 1000],
        [40_000, 0, 1000],
      ],
    },
  );
  const [train] = desk.editor.line.trains;
  const leg = nextLeg(train, start(train, 0), 0);
  const send = (sent) => {
    const journeys = { a: { ...start(train, 0), legs: [sent] } };
    desk.server.broadcast({ type: "clock", clock: desk.server.clock, journeys });
    desk.server.deliverAll();
  };
  send(leg);

  /** Moves the clock on, as a frame would, and gives the train. */
  const at = (time) => {
    desk.time = time;
    desk.editor.replica.trains.advance();
    desk.editor.cameras.follow(1);
    return desk.editor.activeTrain;
  };
  return { desk, leg, send, at };
}
