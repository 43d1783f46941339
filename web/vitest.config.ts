import { defineConfig } from "vitest/config";

export default defineConfig({
  // By default it leaves a core free, which on a small machine is half of them.
  test: { include: ["src/**/*.test.ts"], testTimeout: 120_000, maxWorkers: "100%" },
});
