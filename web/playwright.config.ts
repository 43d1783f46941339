import { defineConfig } from "@playwright/test";
import { launchOptions } from "./e2e/support/chromium";

export default defineConfig({
  testDir: "e2e",
  projects: [
    { name: "tests", testMatch: "*.spec.ts" },
    { name: "bench", testMatch: "*.bench.ts", timeout: 900_000 },
  ],
  // With no graphics card, one browser already takes every core.
  workers: 1,
  timeout: 150_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: "list",
  use: { viewport: { width: 1280, height: 720 }, screenshot: "only-on-failure", launchOptions },
});
