import { describe, expect, test } from "vitest";
import { distance, length } from "../../core/math/vec";
import { expectNear } from "../../editor/testing/test-editor";
import { raised, yawOf } from "../physics/vectors";
import { stanceOf } from "../rider/stance";
import { Trial, trialOnShuttle } from "../testing/test-rider";
import { motionAt } from "../testing/test-session";
import { inWorld } from "../world/car";
import { RiderProxy } from "./proxy";
import { Reporter } from "./reporter";

function run(proxy, seconds, rate, watch = () => {}) {
  for (let frames = Math.round(seconds * rate); frames > 0; frames--) {
    proxy.advance(1 / rate);
    watch(proxy.stance);
  }
  return proxy.stance;
}

/** Shows a trial's own rider as someone else would see them. Call `advance` after each frame. */
function watchLate(trial, delay) {
  const onTheWay = [];
  const reporter = new Reporter(({ motion }) => onTheWay.push({ motion, due: trial.app.time + delay }));
  reporter.join(stanceOf(trial.body));
  const proxy = new RiderProxy(onTheWay.shift().motion, trial.world);

  const advance = () => {
    reporter.advance(stanceOf(trial.body), 1 / trial.rate);
    while (onTheWay[0]?.due <= trial.app.time) {
      proxy.receive(onTheWay.shift().motion);
    }
    proxy.advance(1 / trial.rate);
  };
  return { proxy, advance };
}

describe.each([30, 60, 144])("at %i frames a second", (rate) => {
  test("a misprediction causes no jump, and dies away by time", () => {
    const proxy = new RiderProxy(motionAt([0, 0, 1]), new Trial().world);
    proxy.receive(motionAt([100, 0, 1]));
    expectNear(proxy.stance.position, [0, 0, 1]);
    expectNear(run(proxy, 1 / 6, rate).position, [100 - 100 * 0.5 ** (1 / 6 / 0.07), 0, 1]);
  });

  test("a turn takes the short way round", () => {
    const facing = (yaw) => [0, 0, Math.sin((yaw * Math.PI) / 360), Math.cos((yaw * Math.PI) / 360)];
    const proxy = new RiderProxy(motionAt([0, 0, 1], { rotation: facing(170) }), new Trial().world);
    proxy.receive(motionAt([0, 0, 1], { rotation: facing(-170) }));

    const { basis } = run(proxy, 1 / 6, rate, (stance) => {
      expect(Math.abs(yawOf(stance.basis[0]))).toBeGreaterThan(170);
    });
    expect(yawOf(basis[0])).toBeCloseTo(-170 - 20 * 0.5 ** (1 / 6 / 0.04), 1);
  });

  test("a jump goes on under local gravity with no further report, and ends on the ground", () => {
    const { world } = new Trial();
    const proxy = new RiderProxy(motionAt([0, 0, 1], { gait: "airborne", velocity: [300, 0, 600] }), world);
    expectNear(run(proxy, 0.5, rate).position, [150, 0, 1 + 300 - world.rules.pull / 8]);
    expect(run(proxy, 1, rate).position[2]).toBeCloseTo(0, 0);
  });

  test("200 ms late, someone who stands in a moving wagon is drawn exactly where they stand", () => {
    const trial = trialOnShuttle({ rate });
    trial.place([-400, 0, 1], { car: trial.world.cars[2] }).wait(0.3);
    const { proxy, advance } = watchLate(trial, 0.2);
    const began = trial.feet;

    trial.wait(trial.depart().arrive, () => {
      advance();
      expectNear(inWorld(proxy.stance), trial.feet, 0.1);
    });
    expect(distance(trial.feet, began)).toBeGreaterThan(20_000);
  });

  test("200 ms late, someone who runs and jumps about in it is never drawn outside, and never jerks", () => {
    const trial = trialOnShuttle({ rate });
    const car = trial.world.cars[2];
    trial.place([200, 0, 1], { car }).wait(0.3).depart();
    const { proxy, advance } = watchLate(trial, 0.2);

    const watch = () => {
      const before = proxy.stance.position;
      advance();
      expect(car.holds(raised(proxy.stance.position, 1))).toBe(true);
      expect(distance(proxy.stance.position, before) * rate).toBeLessThan(2 * trial.rules.runSpeed);
    };
    trial.wait(6, watch).hold({ ahead: -1, right: 0.1, runs: true }, 2, watch);
    trial.jump().hold({ ahead: 1, runs: true }, 2, watch).wait(1.5, watch);
    expectNear(proxy.stance.position, trial.body.position, 0.5);
  });
});

test("someone whose reports stop does not walk on for ever", () => {
  const proxy = new RiderProxy(motionAt([0, 0, 1], { velocity: [400, 0, 0] }), new Trial().world);
  const { position, velocity } = run(proxy, 5, 60);
  expectNear(position, [100, 0, 1]);
  expect(length(velocity)).toBe(0);
});

test("boarding is as smooth as any other report, and a respawn is not smoothed", () => {
  const { world } = trialOnShuttle();
  const [car] = world.cars;
  const onPlatform = inWorld({ car, position: [0, 160, 1] });
  const proxy = new RiderProxy(motionAt(onPlatform), world);

  proxy.receive(motionAt([0, 120, 1], { base: car.base }));
  expectNear(inWorld(proxy.stance), onPlatform);
  proxy.receive(motionAt([24_000, 0, 1]));
  expectNear(inWorld(proxy.stance), [24_000, 0, 1]);
});

test("someone in a wagon that this tab does not have is not drawn", () => {
  const base = { train: "new", wagon: 0 };
  expect(run(new RiderProxy(motionAt([0, 0, 1], { base }), new Trial().world), 0.1, 60)).toBeUndefined();
});
