import { expect, test } from "vitest";
import { withFields } from "./defaults";
import type { Config } from "./records.generated";

const config = withFields("config", {} as Config, { sound: { engine: "e".repeat(64) } });

test("members that an object leaves out take their defaults", () => {
  expect(config.sound).toEqual({ volume: 0.7, engine: "e".repeat(64) });
  expect(withFields("config", config, { feel: { seed: 7 } }).feel).toEqual({ ...config.feel, seed: 7 });
});

test("an object is replaced whole, and null resets or unsets a member", () => {
  expect(withFields("config", config, { sound: { volume: 1 } }).sound).toEqual({ volume: 1 });
  expect(withFields("config", config, { sound: { volume: null, engine: null } }).sound).toEqual({ volume: 0.7 });
});

test("an object that an edit leaves alone keeps its identity", () => {
  expect(withFields("config", config, { maxSpeed: 900 }).feel).toBe(config.feel);
});
