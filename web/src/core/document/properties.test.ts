import fc from "fast-check";
import { expect, test } from "vitest";
import { formatPropertyValue, parsePropertyValue } from "./properties";

test.each([
  ["/Game/Cars/BP_Cab", "/Game/Cars/BP_Cab"],
  ["12", 12],
  ["true", true],
  ['"12"', "12"],
  ["007", "007"],
  ["1.50", "1.50"],
  ["18446744073709551615", "18446744073709551615"],
  ["[1, 2]", [1, 2]],
])("%s is typed as %j", (text, value) => {
  expect(parsePropertyValue(text)).toEqual(value);
});

test("any value is typed back as it is shown", () => {
  fc.assert(
    fc.property(fc.oneof(fc.jsonValue(), fc.json()), (value) => {
      expect(JSON.stringify(parsePropertyValue(formatPropertyValue(value)))).toBe(JSON.stringify(value));
    }),
    { seed: 1 },
  );
});
