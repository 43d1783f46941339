import { describe, expect, test } from "vitest";
import { yawOf } from "../../core/math/rotation";
import { distance, length } from "../../core/math/vec";
import { expectNear } from "../../editor/testing/test-editor";
import { raised } from "../physics/vectors";
import { poseOf } from "../rider/pose";
import { TestRider, testRiderOnShuttle } from "../testing/test-rider";
import { motionAt } from "../testing/test-session";
import { inWorld } from "../world/live-wagon";
import { MotionReporter } from "./motion-reporter";
import { RiderProxy } from "./rider-proxy";

function run(proxy, seconds, rate, watch = () => {}) {
  for (let frames = Math.round(seconds * rate); frames > 0; frames--) {
    proxy.advance(1 / rate);
    watch(proxy.pose);
  }
  return proxy.pose;
}

/** Shows a test's own rider as someone else would see them. Call `advance` after each frame. */
function watchLate(testRider, delay) {
  const onTheWay = [];
  const reporter = new MotionReporter(({ motion }) => onTheWay.push({ motion, due: testRider.app.time + delay }));
  reporter.join(poseOf(testRider.body));
  const proxy = new RiderProxy(onTheWay.shift().motion, testRider.world);

  const advance = () => {
    reporter.advance(poseOf(testRider.body), 1 / testRider.rate);
    while (onTheWay[0]?.due <= testRider.app.time) {
      proxy.receive(onTheWay.shift().motion);
    }
    proxy.advance(1 / testRider.rate);
  };
  return { proxy, advance };
}

describe.each([30, 60, 144])("at %i frames a second", (rate) => {
  test("a misprediction causes no jump, and dies away by time", () => {
    const proxy = new RiderProxy(motionAt([0, 0, 1]), new TestRider().world);
    proxy.receive(motionAt([100, 0, 1]));
    expectNear(proxy.pose.position, [0, 0, 1]);
    expectNear(run(proxy, 1 / 6, rate).position, [100 - 100 * 0.5 ** (1 / 6 / 0.07), 0, 1]);
  });

  test("a turn takes the short way round", () => {
    const facing = (yaw) => [0, 0, Math.sin((yaw * Math.PI) / 360), Math.cos((yaw * Math.PI) / 360)];
    const proxy = new RiderProxy(motionAt([0, 0, 1], { rotation: facing(170) }), new TestRider().world);
    proxy.receive(motionAt([0, 0, 1], { rotation: facing(-170) }));

    const { basis } = run(proxy, 1 / 6, rate, (pose) => {
      expect(Math.abs(yawOf(pose.basis[0]))).toBeGreaterThan(170);
    });
    expect(yawOf(basis[0])).toBeCloseTo(-170 - 20 * 0.5 ** (1 / 6 / 0.04), 1);
  });

  test("a jump goes on under local gravity with no further report, and ends on the ground", () => {
    const { world } = new TestRider();
    const proxy = new RiderProxy(motionAt([0, 0, 1], { gait: "airborne", velocity: [300, 0, 600] }), world);
    expectNear(run(proxy, 0.5, rate).position, [150, 0, 1 + 300 - world.rules.fallAcceleration / 8]);
    expect(run(proxy, 1, rate).position[2]).toBeCloseTo(0, 0);
  });

  test("200 ms late, someone who stands in a moving wagon is drawn exactly where they stand", () => {
    const testRider = testRiderOnShuttle({ rate });
    testRider.place([-400, 0, 1], { wagon: testRider.world.wagons[2] }).wait(0.3);
    const { proxy, advance } = watchLate(testRider, 0.2);
    const began = testRider.feet;

    testRider.wait(testRider.depart().arrive, () => {
      advance();
      expectNear(inWorld(proxy.pose), testRider.feet, 0.1);
    });
    expect(distance(testRider.feet, began)).toBeGreaterThan(20_000);
  });

  test("200 ms late, someone who runs and jumps about in it is never drawn outside, and never jerks", () => {
    const testRider = testRiderOnShuttle({ rate });
    const wagon = testRider.world.wagons[2];
    testRider.place([200, 0, 1], { wagon }).wait(0.3).depart();
    const { proxy, advance } = watchLate(testRider, 0.2);

    const watch = () => {
      const before = proxy.pose.position;
      advance();
      expect(wagon.holds(raised(proxy.pose.position, 1))).toBe(true);
      expect(distance(proxy.pose.position, before) * rate).toBeLessThan(2 * testRider.rules.runSpeed);
    };
    testRider.wait(6, watch).hold({ ahead: -1, right: 0.1, runs: true }, 2, watch);
    testRider.jump().hold({ ahead: 1, runs: true }, 2, watch).wait(1.5, watch);
    expectNear(proxy.pose.position, testRider.body.position, 0.5);
  });
});

test("someone whose reports stop does not walk on for ever", () => {
  const proxy = new RiderProxy(motionAt([0, 0, 1], { velocity: [400, 0, 0] }), new TestRider().world);
  const { position, velocity } = run(proxy, 5, 60);
  expectNear(position, [100, 0, 1]);
  expect(length(velocity)).toBe(0);
});

test("boarding is as smooth as any other report, and a respawn is not smoothed", () => {
  const { world } = testRiderOnShuttle();
  const [wagon] = world.wagons;
  const onPlatform = inWorld({ wagon, position: [0, 160, 1] });
  const proxy = new RiderProxy(motionAt(onPlatform), world);

  proxy.receive(motionAt([0, 120, 1], { base: wagon.base }));
  expectNear(inWorld(proxy.pose), onPlatform);
  proxy.receive(motionAt([24_000, 0, 1]));
  expectNear(inWorld(proxy.pose), [24_000, 0, 1]);
});

test("someone in a wagon that this tab does not have is not drawn", () => {
  const base = { train: "new", wagon: 0 };
  expect(run(new RiderProxy(motionAt([0, 0, 1], { base }), new TestRider().world), 0.1, 60)).toBeUndefined();
});
