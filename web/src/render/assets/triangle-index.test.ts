import { BoxGeometry, Group, InstancedMesh, Matrix4, Mesh } from "three";
import { expect, test } from "vitest";
import { expectNear, testEditorWith } from "../../editor/testing/test-editor";
import { TestRider } from "../../playtest/testing/test-rider";
import { geometryOf } from "./triangle-index";

/** A floor 40 by 20 m with its top at 1 m, and a roof over its +X half with its top at 9 m. */
function hall() {
  const slabs = [
    new Matrix4().makeScale(40, 1, 20).setPosition(0, 0.5, 0),
    new Matrix4().makeScale(20, 1, 20).setPosition(10, 8.5, 0),
  ];
  const geometry = new BoxGeometry();
  return new Group().add(...slabs.map((matrix) => Object.assign(new Mesh(geometry), { matrix })));
}

async function levelOf(meshes, placement = {}) {
  const { level } = testEditorWith({ backdrop: { b: { asset: "a", ...placement } } }).editor;
  level.assets.report("a", { stage: "ready", geometry: await geometryOf(meshes) });
  return level;
}

test("a model's metres and Y up become centimetres and Z up", async () => {
  const { low, high } = await geometryOf(hall());
  expectNear(low, [-2000, -1000, 0]);
  expectNear(high, [2000, 1000, 900]);
  expect(await geometryOf(new Group())).toBeUndefined();
});

test("the surface under a spot is the roof from above, the floor from inside, and the top from underground", async () => {
  const level = await levelOf(hall());
  const heights = [2000, 500, -300].map((z) => level.heightUnder([1000, 0, z]));
  expect(heights).toEqual([900, 100, 900].map((height) => expect.closeTo(height)));
});

test("the section cut takes the roof away", async () => {
  const level = await levelOf(hall());
  level.cut.value = 600;
  expect(level.heightUnder([1000, 0, 2000])).toBeCloseTo(100);
});

test("it is hit where it has been moved, turned and scaled to", async () => {
  const level = await levelOf(hall(), { position: [50_000, 0, -100], rotation: [0, 0, 90], scale: 2 });
  expect(level.heightUnder([50_000, 3000, 5000])).toBeCloseTo(1700);
  expect(level.heightUnder([50_000, -3000, 5000])).toBeCloseTo(100);
});

test("each copy of an instanced mesh is hit", async () => {
  const posts = new InstancedMesh(new BoxGeometry(), undefined, 2);
  posts.setMatrixAt(1, new Matrix4().setPosition(30, 4, 7));
  expect((await levelOf(new Group().add(posts))).heightUnder([3000, 700, 2000])).toBeCloseTo(450);
});

test("a rider lands on its floor, and hits their head on its roof", async () => {
  const movement = { jumpHeight: 2000, fallLimit: 5000 };
  const testRider = new TestRider({ backdrop: { b: { asset: "a", rotation: [0, 0, 90] } } }, { movement });
  testRider.editor.level.assets.report("a", { stage: "ready", geometry: await geometryOf(hall()) });

  expectNear(testRider.place([0, 1000, 300]).wait(1).feet, [0, 1000, 100], 0.5);
  expect(testRider.jump().peak()).toBeCloseTo(800 - testRider.rules.height, -1);
});
