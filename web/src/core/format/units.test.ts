import { expect, test } from "vitest";
import { Preferences } from "../../editor/state/preferences";
import { Units } from "./units";

const units = new Units(new Preferences());

test.each([
  ["12", "cm", 1200],
  ["12,5", "cm", 1250],
  [" −3.5 ", "cm", -350],
  ["1250 cm", "cm", 1250],
  ["1.2KM", "cm", 120_000],
  ["36", "cm/s", 1000],
  ["15 m/s", "cm/s", 1500],
  ["2 min", "s", 120],
  ["1e2", undefined, 100],
  ["20*2", "cm", 4000],
  ["(3 + 4,5) / -3 km", "cm", -250_000],
  ["10 - 2 * 3 - 1", undefined, 3],
  ["0.5 hz", "Hz", 0.5],
  ["4 %", "%", 4],
])("%j as %s is %d", (text, unit, value) => {
  expect(units.parse(text, unit)).toBe(value);
});

test.each([
  ["", "Needs a number"],
  ["1.2.3", "Needs a number"],
  ["NaN", "Needs a number"],
  ["1 000", "Needs a number"],
  ["(2 + 3", "Needs a number"],
  ["0/0", "Needs a number"],
  ["1,250", "Write 1250 or 1.250"],
  ["3 ft", "Needs a number in m, cm, mm, km"],
])("%j is refused: %s", (text, problem) => {
  expect(units.parse(text, "cm")).toEqual({ problem });
});

test("numbers show in the preferred unit, and never as −0", () => {
  const preferences = new Preferences();
  const own = new Units(preferences);
  expect([own.format(1234.5, "cm"), own.format(-0.01, "cm"), own.format(1500, "cm/s")]).toEqual([
    "12.35 m",
    "0 m",
    "54 km/h",
  ]);
  preferences.lengthUnit.value = "cm";
  expect(own.format(1234.5, "cm")).toBe("1234.5 cm");
});
