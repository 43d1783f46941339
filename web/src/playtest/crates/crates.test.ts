import { expect, test } from "vitest";
import { create, remove } from "../../core/document/op";
import { distance } from "../../core/math/vec";
import { expectNear } from "../../editor/testing/test-editor";
import { motionAt, Outing } from "../testing/test-session";

const home = [0, 5000, 30];
const atHome = { type: "crate", id: "box", turn: 1, position: home, yaw: 0 };
const thrown = { ...atHome, turn: 3, position: [0, 5000, 120], impulse: { velocity: [700, 100, 400], at: 0 } };

/** The rider stands on the ground and faces a crate. */
function beforeCrate(options, records = {}) {
  const outing = new Outing({ crate: { box: { position: [0, 5000, 0], size: 60 } }, ...records }, options);
  outing.hear({ type: "playtest", riders: [], crates: [atHome], cooldowns: {} });
  outing.crate = () => outing.session.crates.all[0];
  return outing.place([-100, 5000, 1]);
}

const landingOf = (outing) => outing.sent("settle").map(({ berth }) => berth.position);

test("a throw lands on the same spot at any frame rate, and is reported once", () => {
  const [slow, usual, fast] = [30, 60, 144].map((rate) => landingOf(beforeCrate({ rate }).hear(thrown).wait(4)));
  expect(usual).toHaveLength(1);
  expect(distance(usual[0], home)).toBeGreaterThan(400);
  expect([slow, fast]).toEqual([usual, usual]);
});

test("an impulse that is heard twice is applied once", () => {
  const [once, twice] = [beforeCrate().hear(thrown).wait(0.3), beforeCrate().hear(thrown).wait(0.3).hear(thrown)];
  expect(twice.crate().place.position).toEqual(once.crate().place.position);
  expect(landingOf(twice.wait(4))).toEqual(landingOf(once.wait(4)));
});

test("someone who joins in the middle of a flight sees the crate where the others do", () => {
  const early = beforeCrate().hear(thrown).wait(0.5);
  const late = beforeCrate()
    .wait(0.4)
    .hear({ type: "playtest", riders: [], crates: [thrown], cooldowns: {} });
  expect(early.crate().place.position[0]).toBeGreaterThan(300);
  expect(late.wait(0.1).crate().place.position).toEqual(early.crate().place.position);
});

test("an impulse waits for its crate's record, and then catches up", () => {
  const early = beforeCrate().hear(thrown).wait(0.5);
  const late = new Outing().hear(thrown).wait(0.3);
  late.edit(create({ kind: "crate", id: "box" }, { name: "Box", position: [0, 5000, 0], size: 60 }));
  expect(late.wait(0.2).session.crates.all[0]).toMatchObject({
    place: { position: early.crate().place.position },
  });
});

test("a throw in a moving wagon is as in a standing one, and the crate then rides along", () => {
  const [standing, moving] = [beforeCrate(), beforeCrate()];
  moving.depart();
  const base = { train: "a", wagon: 1 };
  for (const outing of [standing, moving]) {
    const impulse = { velocity: [500, 0, 200], at: 8 };
    outing.wait(8).hear({ ...thrown, base, position: [100, 0, 120], impulse });
    outing.wait(5);
  }
  expect(moving.editor.replica.trains.all[0].state.speed).toBeGreaterThan(500);
  expect(moving.sent("settle")).toMatchObject([{ turn: 3, berth: { base } }]);
  expect(landingOf(moving)).toEqual(landingOf(standing));
});

test("a crate is in the rider's arms at once, and back in its place if the server says no", () => {
  const outing = beforeCrate().wait(0.2);
  expect(outing.hands.offer.label).toBe("Pick up box");
  outing.hands.use();
  expect(outing.hands.isHolding).toBe(true);
  expect(outing.sent("take")).toMatchObject([{ crate: "box" }]);

  outing.hear({ type: "refused", do: "take", error: { code: "not_now", message: "your hands are full" } });
  expect(outing.hands.isHolding).toBe(false);
  expectNear(outing.crate().place.position, home);
  expect(outing.app.notices.join()).toMatch(/your hands are full/i);
});

test("of two who reach for a crate at once, the one whom the server names has it", () => {
  const outing = beforeCrate().wait(0.2);
  outing.hands.use();
  outing.hear({ ...atHome, turn: 2, holder: "ann" });
  expect([outing.hands.isHolding, outing.crate().state.holder]).toEqual([false, "ann"]);
});

test("the thrower's flight does not start again when the server confirms it", () => {
  const outing = beforeCrate()
    .hear({ ...atHome, turn: 2, holder: "app" })
    .wait(0.2);
  outing.hands.throw();
  const [{ berth, impulse }] = outing.sent("release");
  expectNear(impulse.velocity, [outing.rules.throwSpeed, 0, 0]);

  const { position } = outing.wait(0.2).crate().place;
  outing.hear({ ...atHome, turn: 3, ...berth, impulse });
  expect(position[0]).toBeGreaterThan(berth.position[0] + 100);
  expect(outing.crate().place.position).toEqual(position);
});

test("the use key hands a crate to the rider in front, and with nobody there puts it down", () => {
  const holding = () => beforeCrate().hear({ ...atHome, turn: 2, holder: "app" });
  const [together, alone] = [holding().hear({ type: "rider", id: "ann", motion: motionAt([0, 5000, 1]) }), holding()];
  together.wait(0.2).hands.use();
  alone.wait(0.2).hands.use();
  expect(together.sent("give")).toMatchObject([{ to: "ann" }]);
  expect(alone.sent("release")).toMatchObject([{ impulse: { velocity: [0, 0, 0] } }]);
});

test("a crate at rest is in a rider's way, and sends nothing", () => {
  const outing = beforeCrate().hold({ ahead: 1 }, 1);
  expect(outing.feet[0]).toBeCloseTo(-30 - outing.rules.radius, 0);
  expect(outing.sent("settle")).toEqual([]);
});

test("a crate falls when an edit takes away what it stood on", () => {
  const outing = beforeCrate({}, { block: { stand: { position: [0, 5000, 0], size: [100, 100, 200] } } });
  outing.hear({ ...atHome, turn: 2, position: [0, 5000, 230] }).wait(1);
  outing.edit(remove({ kind: "block", id: "stand" }));
  expectNear(landingOf(outing.wait(2))[0], home, 1);
});

test("a crate that comes down on a rider does not push them through a shut door, and is solid once they are out", () => {
  const outing = beforeCrate();
  const [car] = outing.world.cars;
  outing.place([200, -95, 1], { car }).wait(0.2);
  outing.hear({ ...atHome, turn: 2, base: car.base, position: [200, -80, 30] }).wait(1);
  expect(outing.body.car).toBe(car);
  expectNear(outing.body.position, [200, -95, 0], 0.5);

  outing.hold({ right: 1 }, 0.45).hold({ right: -1 }, 1);
  expect(outing.body.position[1]).toBeCloseTo(-80 + 30 + outing.rules.radius, 0);
});
