import type { Page } from "@playwright/test";

/** Opens the editor, and gives the bytes that came over the network with their headers, and how many files besides the page. */
export async function loadEditor(page: Page, address: string): Promise<{ bytes: number; files: number }> {
  await page.goto("about:blank");
  await page.goto(address, { waitUntil: "networkidle" });
  await page.waitForFunction("window.monorail?.viewport.frames.value > 1");

  return page.evaluate(() => {
    const sizesOf = (type: string) =>
      performance.getEntriesByType(type).map((entry) => (entry as PerformanceResourceTiming).transferSize);
    const fetched = sizesOf("resource").filter((size) => size > 0);
    return { bytes: [...sizesOf("navigation"), ...fetched].reduce((sum, size) => sum + size), files: fetched.length };
  });
}
