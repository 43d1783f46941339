import { expect, shuttle, test } from "./support/designer";

test.use({ token: "a token that is long enough" });

test("a view link is offered only the keys that it may use", async ({ page, server, designer }) => {
  const id = await server.create(shuttle());
  const { path } = await server.post(`/api/layouts/${id}/links`, { role: "view" });
  await page.goto(server.url + path);
  await designer.ready();

  const closeDialog = async () => {
    await page.keyboard.press("Escape");
    await expect(page.locator("dialog")).toHaveCount(0);
  };

  await page.keyboard.press("?");
  const help = page.getByRole("dialog");
  await expect(help).toContainText("Pull lever");
  await expect(help).not.toContainText(/Draw a track|Undo|Delete|Insert a point|History|Group start/);
  await closeDialog();

  await page.keyboard.press("Control+k");
  await page.keyboard.type("Draw a track");
  const match = page.getByRole("listbox").getByRole("option").first();
  await expect(match).toContainText("but not edit");
  await expect(match.locator("kbd")).toHaveCount(0);
  await closeDialog();

  await page.keyboard.press("y");
  await expect(page.locator(".play-keys")).toContainText("Back to a station");
  await expect(page.locator(".play")).not.toContainText(/Group start|pause the ride|Marker/);
});
