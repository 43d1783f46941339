import { readFile, rm } from "node:fs/promises";
import { expect, shuttle, test } from "./support/designer";

test("with the data folder deleted, an edit is not saved, and the tab's copy can be imported", async ({
  page,
  designer,
  server,
}) => {
  await designer.open(shuttle());
  await rm(server.data, { recursive: true });
  await page.getByRole("treeitem", { name: /West/ }).click();
  await designer.type("Name", "Docks");
  await expect(page.getByRole("alert")).toContainText("Not saved: the data folder or its database was deleted");

  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download a copy" }).click();
  const copy = JSON.parse(await readFile(await (await downloading).path(), "utf8"));

  await server.stop();
  await server.start();
  await expect(page.getByRole("alert")).toContainText("deleted for good");
  await expect(page.getByRole("button", { name: "Download a copy" })).toBeVisible();

  const { id, warnings = [] } = await server.post("/api/layouts", copy);
  const { stations, tracks } = JSON.parse(await server.exportText(id));
  expect([warnings, stations.map(({ name }) => name), tracks[0].points.length]).toEqual([[], ["Docks", "East"], 3]);
});
