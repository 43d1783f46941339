import { expect, shuttle, test } from "./support/designer";

const markup = '<img src=x onerror="throw 1"> & co';

test("layouts are renamed, duplicated, deleted, restored and made from a sample", async ({ page, designer }) => {
  await designer.openList();
  const card = (name) => designer.card(name);
  const press = (name, button) => card(name).getByRole("button", { name: button }).click();

  await press("Park loop", "Rename");
  await card("Park loop").getByLabel("Name", { exact: true }).fill(markup);
  await page.keyboard.press("Enter");
  await press(markup, "Duplicate");
  await press(markup, "Delete");
  await expect(card(`${markup} copy`)).toBeVisible();
  await expect(card(markup)).toHaveCount(0);
  await designer.button("Undo").click();
  await expect(card(markup)).toBeVisible();

  await designer.button("New from a sample").click();
  await page.locator("#samples").getByRole("button", { name: "Ground train" }).click();
  await designer.ready();
  expect((await designer.saved()).configs[0].hangOffset).toBe(0);
});

test("a bad file is refused with its cause, and unknown fields are warned of", async ({ page, server, designer }) => {
  const choose = async (layout) => {
    const chooser = page.waitForEvent("filechooser");
    await designer.button("Import…").click();
    const buffer = Buffer.from(JSON.stringify({ format: "monorail-layout", version: 1, ...layout }));
    await (await chooser).setFiles({ name: "line.json", mimeType: "application/json", buffer });
  };
  await page.goto(server.url);

  await choose({ tracks: [{ points: [{ position: [1, 2] }] }] });
  await expect(page.getByRole("alert")).toContainText("tracks[0].points[0].position: needs three numbers");

  await designer.button("Cancel").click();
  await choose(shuttle({ name: markup, weather: "rain" }));
  await expect(page.getByRole("dialog")).toContainText("weather: unknown field");
  await designer.button("Make a new layout").click();
  await designer.ready();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
});

test("axe finds nothing serious in the list or the editor", async ({ page, server, designer }) => {
  await designer.open(shuttle());
  for (const name of ["Point 1", "West", "Red", "Commuter"]) {
    await designer.entry(name).click();
    expect(await designer.accessibilityViolations(), name).toEqual([]);
  }
  for (const fold of ["Smoothing", "Ride feel", "Sound", "Contents"]) {
    await designer.button(fold).click();
  }
  await designer.field("Use curves").click();
  await page.keyboard.press("h");
  await page.keyboard.press("Backquote");
  expect(await designer.accessibilityViolations(), "the config, the profile and the console").toEqual([]);

  await designer.entry("Point 2").click();
  await designer.button("Add an arc…").click();
  await designer.button("Shape").click();
  expect(await designer.accessibilityViolations(), "the shape form and a menu").toEqual([]);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+k");
  expect(await designer.accessibilityViolations(), "the search").toEqual([]);
  await page.keyboard.press("Escape");

  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Pull lever");
  expect(await designer.accessibilityViolations()).toEqual([]);

  await page.goto(server.url);
  expect(await designer.accessibilityViolations()).toEqual([]);
});
