import { expect, test } from "@playwright/test";
import { loadEditor } from "./support/load-size";
import { Server } from "./support/server";

test("the editor's first load is under 350 KB, and the next fetches only the page", async ({ page }) => {
  const server = await Server.open();
  try {
    const address = `${server.url}/layouts/${await server.create({})}`;
    const first = await loadEditor(page, address);
    expect(first.files).toBeGreaterThan(0);
    expect(first.bytes).toBeLessThan(350_000);
    expect((await loadEditor(page, address)).files).toBe(0);
  } finally {
    await server.close();
  }
});
