import { existsSync, readFileSync } from "node:fs";
import { expect, near, shuttle, test } from "./support/designer";
import { glbOf, meshoptGlbOf, pngOf } from "./support/glb-and-png";

/** With no symmetry, so that a mirrored model fails: a floor, and a terrace towards +X and +Y. */
const town = (terraceHeight) =>
  glbOf([
    { at: [0, 0, 0], size: [200, 120, 1] },
    { at: [60, 30, 1], size: [60, 40, terraceHeight] },
  ]);

const geometries = (page) =>
  page.evaluate(() => window.monorail.viewport.sceneRenderer.output.renderer.info.memory.geometries);

test("a line is drawn over a GLB level, which is then replaced in place", async ({ page, designer }) => {
  await designer.open({});
  await designer.drop("town.glb", town(6));
  await expect(designer.notices).toContainText("Added “town.glb”");

  await page.keyboard.press("p");
  await designer.click([-6000, -3000, 100]);
  await designer.click([6000, 3000, 700]);
  await page.keyboard.press("Enter");
  expect(await designer.positions()).toEqual([near([-6000, -3000, 1100]), near([6000, 3000, 1700])]);

  await designer.entry("town.glb").click();
  await designer.field("Locked").click();
  await designer.type("Position Z", "2");
  const before = await geometries(page);
  await designer.upload("Replace the file…", "town 2.glb", town(9));
  await expect(page.locator(".details")).toContainText("200 × 120 × 10 m");
  await designer.entry("Point 1").click();
  await page.keyboard.press("End");
  expect((await designer.positions())[1][2]).toBe(200 + 1000 + 1000);
  await expect.poll(() => geometries(page)).toBe(before);
});

test("a plan is scaled by two points, and a wagon takes an uploaded body", async ({ page, designer }) => {
  await designer.open(shuttle());
  await designer.drop("plan.png", pngOf(400, 200));
  await expect(page.locator(".details")).toContainText("200 × 100 m");
  await designer.click([-2000, 0, 0]);
  await designer.click([6000, 0, 0]);
  await expect(designer.field("Real distance")).toBeFocused();
  await page.keyboard.type("160\n");
  expect((await designer.saved()).backdrops[0].scale).toBeCloseTo(100, -0.5);

  await designer.entry("Red").click();
  await page.getByRole("button", { name: /^Wagon 2/ }).click();
  await designer.upload("Upload a GLB body…", "car.glb", glbOf([{ at: [0, 0, 0], size: [2.5, 9, 3] }]));
  await expect(designer.notices).toContainText("Wagon 2 has the body and size of “car.glb”");
  expect((await designer.saved()).trains[0].wagons[1]).toMatchObject({ length: 900, width: 250, height: 300 });
});

test("a file that is broken, missing or names another is explained", async ({ page, server, designer }) => {
  const outside = [];
  page.on("request", (request) => request.url().startsWith(server.url) || outside.push(request.url()));
  await designer.open(shuttle({ backdrops: [{ name: "Lost", asset: "a".repeat(64) }] }));
  await expect(designer.notices).toContainText("“Lost” cannot be shown: the file");
  await expect(designer.entry("Lost")).toContainText("not shown");

  await designer.drop("cut.glb", town(6).subarray(0, 300));
  await expect(designer.notices).toContainText(/“cut.glb” was not added: .*cut short/);
  await designer.drop("linked.glb", glbOf([{ at: [0, 0, 0], size: [1, 1, 1] }], { images: [{ uri: "wall.png" }] }));
  await expect(designer.notices).toContainText(/“linked.glb”: the texture "wall.png" is not in the model/);
  await expect(designer.notices).toContainText("Added “linked.glb”");
  expect((await designer.saved()).backdrops).toHaveLength(2);
  expect(outside).toEqual([]);
});

/** A red and blue chequer of 64 pixels, in Basis Universal's ETC1S. */
const ktx2 = readFileSync(new URL("support/chequer.ktx2", import.meta.url));

async function addHallWithKtx2(page, designer) {
  const glb = glbOf([{ at: [0, 0, 0], size: [60, 60, 5] }], {
    extensionsUsed: ["KHR_texture_basisu"],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ extensions: { KHR_texture_basisu: { source: 0 } } }],
    images: [{ uri: "textures/chequer.ktx2" }],
    buffers: [{ uri: "hall.bin", byteLength: 168 }],
  });
  const jsonEnd = 20 + glb.readUInt32LE(12);
  const files = { "hall.bin": glb.subarray(jsonEnd + 8), "hall.gltf": glb.subarray(20, jsonEnd), "chequer.ktx2": ktx2 };

  await designer.open({});
  const asked = page.waitForEvent("filechooser");
  await designer.button("Add a level or a ground plan…").click();
  await (await asked).setFiles(Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: "" })));
}

test("a level whose KTX2 decoder cannot be fetched says so", async ({ page, designer }) => {
  await page.context().route(/decoder-worker\.js/, (route) => route.abort());
  await addHallWithKtx2(page, designer);
  await expect(designer.notices).toContainText("the decoder of its KTX2 textures could not be started");
});

test("a .gltf is packed with its KTX2 texture, which is decoded, and its node is picked and hidden", {
  tag: "@firefox",
}, async ({ page, designer }) => {
  await addHallWithKtx2(page, designer);
  await expect(designer.notices).toContainText("Added “hall.gltf”");
  const textureWidth = () => {
    const { editor, viewport } = window.monorail;
    const { meshes } = viewport.sceneRenderer.assetLoader.get(editor.layout.backdrops[0].asset);
    return meshes.children[0].material.map.image.width;
  };
  expect(await page.evaluate(textureWidth)).toBe(64);

  await designer.button("Pick a node in the viewport").click();
  await designer.click([0, 0, 500]);
  await page.getByRole("list", { name: "The picked node" }).getByRole("button", { name: "Hide #1" }).click();
  expect((await designer.saved()).backdrops).toMatchObject([{ hiddenNodes: ["#1"] }]);
});

test("a wall that the server cannot decode is found, once the browser has handed over its triangles", async ({
  page,
  designer,
}) => {
  await designer.open(shuttle());
  await designer.drop("hall.glb", await meshoptGlbOf([{ name: "Bulkhead", at: [0, 20, 0], size: [1, 30, 15] }]));
  await expect(page.getByRole("region", { name: "Findings" })).toContainText("Bulkhead");
});

test("levels in Draco and meshopt are decoded", async ({ page, designer }) => {
  const folder = new URL("../../../shared/levels/", import.meta.url);
  test.skip(!existsSync(folder), "there is no shared data beside this checkout");
  await designer.open({});
  for (const name of ["facility-draco.glb", "facility-meshopt.glb"]) {
    await designer.drop(name, readFileSync(new URL(name, folder)));
    await expect(designer.notices).toContainText(`Added “${name}”`);
    await expect(page.locator(".details")).toContainText("421 × 621 × 10 m");
  }
});
