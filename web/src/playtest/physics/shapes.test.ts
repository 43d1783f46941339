import fc from "fast-check";
import { expect, test } from "vitest";
import { orientedBoxOf } from "../../core/math/oriented-box";
import { distance } from "../../core/math/vec";
import { expectNear } from "../../editor/testing/test-editor";
import { Collider, clipped } from "./collider";
import { boxShape, cylinderShape, groundShape, rodShape, triangleShape } from "./shapes";
import { advanced } from "./vectors";

const upright = { position: [10, 20, 30], size: [400, 100, 200], yaw: 30 };
const shapes = {
  box: boxShape(orientedBoxOf(upright)),
  ellipse: cylinderShape(upright),
  rod: rodShape([0, 0, 0], [200, 100, 50], 12),
  triangle: triangleShape([0, 0, 0], [300, 0, 100], [0, 200, 50]),
  ground: groundShape,
};
const coordinate = fc.integer({ min: -60_000, max: 60_000 }).map((hundredths) => hundredths / 100);
const spot = fc.tuple(coordinate, coordinate, coordinate);

test.each(Object.keys(shapes))("the gap to a %s leads to its surface, and no other spot of that is nearer", (name) => {
  const shape = shapes[name];
  const surfaceFrom = (point) => advanced(point, shape(point).normal, -shape(point).gap);
  const property = fc.property(spot, spot, (point, other) => {
    fc.pre(shape(point).gap > 0 && shape(other).gap > 0);
    expect(Math.abs(shape(surfaceFrom(point)).gap)).toBeLessThan(0.01);
    expect(distance(point, surfaceFrom(other))).toBeGreaterThan(shape(point).gap - 0.01);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("from inside, the way out is through the nearest face", () => {
  const shape = boxShape(orientedBoxOf({ position: [0, 0, 0], size: [400, 100, 200], yaw: 0 }));
  const { gap, normal } = shape([150, -30, 100]);
  expect(gap).toBeCloseTo(-20);
  expectNear(normal, [0, -1, 0]);
});

test("the very middle of a round cylinder has a way out", () => {
  const { gap, normal } = cylinderShape({ position: [0, 0, 0], size: [100, 100, 900], yaw: 0 })([0, 0, 450]);
  expect(gap).toBeCloseTo(-50);
  expect(Math.hypot(...normal)).toBeCloseTo(1);
});

test("a triangle with no area is its longest edge", () => {
  expect(triangleShape([0, 0, 0], [100, 0, 0], [50, 0, 0])([80, 30, 0]).gap).toBeCloseTo(30);
});

const capsule = { radius: 30, height: 180 };

test("a capsule meets a rail at its waist", () => {
  const collider = new Collider(capsule, [{ shape: rodShape([100, -500, 97], [100, 500, 97], 5) }]);
  expect(collider.sweep([0, 0, 0], [200, 0, 0]).position[0]).toBeCloseTo(100 - 5 - 30, 0);
});

test("no speed takes a capsule through a wall with no thickness", () => {
  const wall = triangleShape([500, -900, -900], [500, 900, -900], [500, 0, 900]);
  expect(new Collider(capsule, [{ shape: wall }]).sweep([0, 0, 0], [1e6, 0, 0]).position[0]).toBeCloseTo(470, 0);
});

test("a move into a crease goes along it, and one into a corner stops", () => {
  const [left, right] = [
    [-0.6, 0.8, 0],
    [-0.6, -0.8, 0],
  ];
  expectNear(clipped([10, 0, -5], [left, right]), [0, 0, -5]);
  expectNear(clipped([10, 0, -5], [left, right, [0, 0, 1]]), [0, 0, 0]);
});
