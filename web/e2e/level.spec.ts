import { expect, near, shuttle, test } from "./support/designer";
import { glbOf, pngOf } from "./support/glb-and-png";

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
  await expect(designer.notices).toContainText(/“linked.glb” was not added: .*wall.png/);
  expect((await designer.saved()).backdrops).toHaveLength(1);
  expect(outside).toEqual([]);
});
