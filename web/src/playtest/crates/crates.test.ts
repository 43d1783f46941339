import { expect, test } from "vitest";
import { create, remove } from "../../core/document/op";
import { distance } from "../../core/math/vec";
import { expectNear } from "../../editor/testing/test-editor";
import { motionAt, TestSession } from "../testing/test-session";

const home = [0, 5000, 30];
const atHome = { type: "crate", id: "box", turn: 1, position: home, yaw: 0 };
const thrown = { ...atHome, turn: 3, position: [0, 5000, 120], impulse: { velocity: [700, 100, 400], at: 0 } };

/** The rider stands on the ground and faces a crate. */
function beforeCrate(options, records = {}) {
  const testSession = new TestSession({ crate: { box: { position: [0, 5000, 0], size: 60 } }, ...records }, options);
  testSession.receive({ type: "playtest", riders: [], crates: [atHome], cooldowns: {} });
  testSession.crate = () => testSession.session.crates.all[0];
  return testSession.place([-100, 5000, 1]);
}

const landingOf = (testSession) => testSession.sent("settle").map(({ berth }) => berth.position);

test("a throw lands on the same spot at any frame rate, and is reported once", () => {
  const [slow, usual, fast] = [30, 60, 144].map((rate) => landingOf(beforeCrate({ rate }).receive(thrown).wait(4)));
  expect(usual).toHaveLength(1);
  expect(distance(usual[0], home)).toBeGreaterThan(400);
  expect([slow, fast]).toEqual([usual, usual]);
});

test("an impulse that is heard twice is applied once", () => {
  const [once, twice] = [
    beforeCrate().receive(thrown).wait(0.3),
    beforeCrate().receive(thrown).wait(0.3).receive(thrown),
  ];
  expect(twice.crate().place.position).toEqual(once.crate().place.position);
  expect(landingOf(twice.wait(4))).toEqual(landingOf(once.wait(4)));
});

test("someone who joins in the middle of a flight sees the crate where the others do", () => {
  const early = beforeCrate().receive(thrown).wait(0.5);
  const late = beforeCrate()
    .wait(0.4)
    .receive({ type: "playtest", riders: [], crates: [thrown], cooldowns: {} });
  expect(early.crate().place.position[0]).toBeGreaterThan(300);
  expect(late.wait(0.1).crate().place.position).toEqual(early.crate().place.position);
});

test("an impulse waits for its crate's record, and then catches up", () => {
  const early = beforeCrate().receive(thrown).wait(0.5);
  const late = new TestSession().receive(thrown).wait(0.3);
  late.edit(create({ kind: "crate", id: "box" }, { name: "Box", position: [0, 5000, 0], size: 60 }));
  expect(late.wait(0.2).session.crates.all[0]).toMatchObject({
    place: { position: early.crate().place.position },
  });
});

test("a throw in a moving wagon is as in a standing one, and the crate then rides along", () => {
  const [standing, moving] = [beforeCrate(), beforeCrate()];
  moving.depart();
  const base = { train: "a", wagon: 1 };
  for (const testSession of [standing, moving]) {
    const impulse = { velocity: [500, 0, 200], at: 8 };
    testSession.wait(8).receive({ ...thrown, base, position: [100, 0, 120], impulse });
    testSession.wait(5);
  }
  expect(moving.editor.replica.trains.all[0].state.speed).toBeGreaterThan(500);
  expect(moving.sent("settle")).toMatchObject([{ turn: 3, berth: { base } }]);
  expect(landingOf(moving)).toEqual(landingOf(standing));
});

test("a crate is in the rider's arms at once, and back in its place if the server says no", () => {
  const testSession = beforeCrate().wait(0.2);
  expect(testSession.interaction.action.label).toBe("Pick up box");
  testSession.interaction.use();
  expect(testSession.interaction.isHolding).toBe(true);
  expect(testSession.sent("take")).toMatchObject([{ crate: "box" }]);

  testSession.receive({ type: "refused", do: "take", error: { code: "not_now", message: "your hands are full" } });
  expect(testSession.interaction.isHolding).toBe(false);
  expectNear(testSession.crate().place.position, home);
  expect(testSession.app.notices.join()).toMatch(/your hands are full/i);
});

test("of two who reach for a crate at once, the one whom the server names has it", () => {
  const testSession = beforeCrate().wait(0.2);
  testSession.interaction.use();
  testSession.receive({ ...atHome, turn: 2, holder: "ann" });
  expect([testSession.interaction.isHolding, testSession.crate().state.holder]).toEqual([false, "ann"]);
});

test("the thrower's flight does not start again when the server confirms it", () => {
  const testSession = beforeCrate()
    .receive({ ...atHome, turn: 2, holder: "app" })
    .wait(0.2);
  testSession.interaction.throw();
  const [{ berth, impulse }] = testSession.sent("release");
  expectNear(impulse.velocity, [testSession.rules.throwSpeed, 0, 0]);

  const { position } = testSession.wait(0.2).crate().place;
  testSession.receive({ ...atHome, turn: 3, ...berth, impulse });
  expect(position[0]).toBeGreaterThan(berth.position[0] + 100);
  expect(testSession.crate().place.position).toEqual(position);
});

test("the use key hands a crate to the rider in front, and with nobody there puts it down", () => {
  const holding = () => beforeCrate().receive({ ...atHome, turn: 2, holder: "app" });
  const [together, alone] = [
    holding().receive({ type: "rider", id: "ann", motion: motionAt([0, 5000, 1]) }),
    holding(),
  ];
  together.wait(0.2).interaction.use();
  alone.wait(0.2).interaction.use();
  expect(together.sent("give")).toMatchObject([{ to: "ann" }]);
  expect(alone.sent("release")).toMatchObject([{ impulse: { velocity: [0, 0, 0] } }]);
});

test("a crate at rest is in a rider's way, and sends nothing", () => {
  const testSession = beforeCrate().hold({ ahead: 1 }, 1);
  expect(testSession.feet[0]).toBeCloseTo(-30 - testSession.rules.radius, 0);
  expect(testSession.sent("settle")).toEqual([]);
});

test("a crate falls when an edit takes away what it stood on", () => {
  const testSession = beforeCrate({}, { block: { stand: { position: [0, 5000, 0], size: [100, 100, 200] } } });
  testSession.receive({ ...atHome, turn: 2, position: [0, 5000, 230] }).wait(1);
  testSession.edit(remove({ kind: "block", id: "stand" }));
  expectNear(landingOf(testSession.wait(2))[0], home, 1);
});

test("a crate that comes down on a rider does not push them through a shut door, and is solid once they are out", () => {
  const testSession = beforeCrate();
  const [wagon] = testSession.world.wagons;
  testSession.place([200, -95, 1], { wagon }).wait(0.2);
  testSession.receive({ ...atHome, turn: 2, base: wagon.base, position: [200, -80, 30] }).wait(1);
  expect(testSession.body.wagon).toBe(wagon);
  expectNear(testSession.body.position, [200, -95, 0], 0.5);

  testSession.hold({ right: 1 }, 0.45).hold({ right: -1 }, 1);
  expect(testSession.body.position[1]).toBeCloseTo(-80 + 30 + testSession.rules.radius, 0);
});
