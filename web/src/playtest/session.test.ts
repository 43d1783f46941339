import { expect, test } from "vitest";
import { keyOf } from "../core/document/key";
import { remove } from "../core/document/op";
import { distance } from "../core/math/vec";
import { expectNear } from "../editor/testing/test-editor";
import { motionAt, Outing } from "./testing/test-session";

const crewOf = (...members) => ({ type: "crew", call: 4, caller: "ann", members });
const error = { code: "not_now", message: "a rider cannot have come that far" };

test("a rider joins on the platform, and moves in the very first frame with no word from the server", () => {
  const outing = new Outing().wait(0.3);
  expect(outing.sent("join")).toHaveLength(1);
  expect([outing.gait, outing.body.car]).toEqual(["walking", undefined]);

  const { feet } = outing;
  expect(distance(outing.frame({ ahead: 1 }).feet, feet)).toBeGreaterThan(0.1);
});

test("a rider reports up to 20 times a second while they move, and not at all while they stand", () => {
  const outing = new Outing({}, { rate: 144 }).wait(1);
  const atRest = outing.sent("move").length;
  expect(outing.wait(2).sent("move")).toHaveLength(atRest);

  const moving = outing.hold({ right: 1 }, 1).sent("move").length - atRest;
  expect(moving).toBeGreaterThanOrEqual(17);
  expect(moving).toBeLessThanOrEqual(20);
});

test("the lever is offered only to someone who is aboard, near it and facing it", () => {
  const outing = new Outing().wait(0.3);
  const [car] = outing.world.cars;
  const offerAt = (x, yaw) => outing.place([x, 0, 1], { car, yaw }).wait(0.2).hands.offer?.label;
  expect(outing.hands.offer).toBeUndefined();
  expect([offerAt(-300, 0), offerAt(-100, 180), offerAt(-100, 0)]).toEqual([undefined, undefined, "Pull the lever"]);

  outing.hands.use();
  outing.app.saved;
  expect(outing.app.server.commands.at(-1)).toMatchObject({ type: "pullLever", train: "a" });

  outing.depart();
  expect(outing.wait(1).hands.offer).toEqual({ label: "The lever works at a stop", place: expect.anything() });
});

test("whoever falls is back at the nearest station, and says so", () => {
  const outing = new Outing({ block: { tower: { position: [23_000, 4000, 0], size: [200, 200, 900] } } });
  outing.place([23_000, 4000, 901]).wait(0.3).hold({ ahead: 1 }, 0.8).wait(2);
  expect(distance(outing.feet, [24_000, -1000, 420])).toBeLessThan(1000);
  expect(outing.sent("respawn")).toHaveLength(1);
  expect(outing.app.notices).toContain("You fell, and are back at East");
});

test("a correction puts the rider back, and later reports say that it was taken", () => {
  const outing = new Outing().wait(0.3);
  outing.hear({ type: "refused", do: "move", error, motion: motionAt([0, 5000, 1]), corrections: 1 });
  expectNear(outing.feet, [0, 5000, 1]);
  expect(outing.hold({ ahead: 1 }, 0.2).sent("move").at(-1).corrections).toBe(1);
});

test("a rider answers a group start once, and is at the train when it starts", () => {
  const outing = new Outing().place([0, 9000, 1]).wait(0.3);
  outing.hear(crewOf({ id: "ann", ready: false }, { id: "app", ready: false }));
  outing.hear(crewOf({ id: "ann", ready: false }, { id: "app", ready: true }));
  expect(outing.sent("ready")).toMatchObject([{ call: 4 }]);
  expectNear(outing.feet, [0, 9000, 0], 1);

  outing.hear({ ...crewOf({ id: "ann", ready: true }, { id: "app", ready: true }), started: true });
  expect(outing.hold({ ahead: 1 }, 2).body.car?.base.train, "they face a door").toBe("a");
  expect(outing.app.notices).toContain("All 2 are ready. Go!");
});

test("an item is held back for as long as the server said", () => {
  const outing = new Outing();
  outing.hear({ type: "used", rider: "ann", item: "marker", cooldowns: { marker: 5, horn: 0.5 } });
  outing.hands.useItem("horn");
  outing.hear({ type: "used", rider: "app", item: "horn", cooldowns: { marker: 0.5, horn: 1 } });

  outing.wait(0.4).hands.useItem("marker");
  outing.wait(0.2).hands.useItem("horn");
  outing.hands.useItem("marker");
  expect(outing.sent("use").map(({ item }) => item)).toEqual(["horn", "marker"]);
});

test("other riders come and go", () => {
  const riders = [{ id: "ann", motion: motionAt([0, 0, 1]) }];
  const outing = new Outing().hear({ type: "playtest", riders, crates: [], cooldowns: {} });
  outing.hear({ type: "rider", id: "bob", motion: motionAt([500, 0, 1]) }).hear({ type: "riderLeft", id: "ann" });
  expect([...outing.session.others.keys()]).toEqual(["bob"]);
});

test("a rider whose connection broke joins again where they are", () => {
  const outing = new Outing().place([0, 9000, 1]).wait(0.3);
  const { server } = outing.app;
  server.cut(server.connections[0]);
  outing.editor.replica.connection.open();

  const [{ motion }] = outing.sent("join");
  expectNear(motion.position, [0, 9000, 0], 1);
});

test("a rider whose track is deleted falls once, and then stands under where they began", () => {
  const outing = new Outing({}, { layout: { movement: { fallLimit: 200 } } }).wait(0.3);
  const [x, y] = outing.feet;
  const { tracks, stations, trains } = outing.editor.layout;
  const keys = [...trains.map(({ id }) => keyOf("train", id)), ...stations.map(({ id }) => keyOf("station", id))];
  outing.editor.edit("Delete", [...keys, keyOf("track", tracks[0].id)].map(remove));

  expect(outing.wait(10).sent("respawn")).toHaveLength(1);
  expectNear(outing.feet, [x, y, 0], 1);
});

test("with nothing to stand on, the playtest ends and says why", () => {
  const outing = new Outing({ station: {}, train: {} }, { layout: { hideGround: true } });
  outing.editor.playtest.enter();
  outing.wait(7);
  expect(outing.editor.playtest.active.value).toBe(false);
  expect(outing.app.notices).toContain(
    "The playtest has ended, since you had no ground, block or platform to stand on",
  );
});
