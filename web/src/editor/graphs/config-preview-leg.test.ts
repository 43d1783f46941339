import { expect, test } from "vitest";
import { fieldsOf, withFields } from "../../core/document/defaults";
import { configPresets, patchFor } from "../edits/config-presets";
import { meanRate, previewLeg } from "./config-preview-leg";

const configWith = (fields) => withFields("config", { id: "c" }, fields);

test("constant rates give the time of the closed form", () => {
  const config = configWith({
    maxSpeed: 2000,
    accelDistance: 10_000,
    startSlowingDistance: 20_000,
    minApproachSpeed: 1,
  });
  const { length, duration } = previewLeg(config);
  expect(duration).toBeCloseTo((length + 10_000 + 20_000) / 2000, 1);
  expect(meanRate(config, "accelDistance")).toBe(2);
});

test.each(["accelDistance", "startSlowingDistance"])("the rate over %s follows the curves", (ramp) => {
  // On a straight curve the train creeps for d/V seconds, and its speed then grows 30-fold, exponentially.
  const config = configWith({ useCurves: true, maxSpeed: 1500, minApproachSpeed: 50, [ramp]: 3000 });
  expect(meanRate(config, ramp)).toBeCloseTo(14.5 / (2 * (1 + Math.log(30))), 4);
});

test("the curves shape it only while they are in use", () => {
  const accelCurve = [
    [0, 1],
    [1, 1],
  ];
  expect(previewLeg(configWith({ accelCurve })).samples[0].speed).toBe(50);
  expect(previewLeg(configWith({ accelCurve, useCurves: true })).samples[0].speed).toBe(1500);
});

test.each(configPresets)("the preset $name is within every range, and leaves the rig and the seed", (preset) => {
  const before = configWith({ hangOffset: 0, useCurves: true, feel: { seed: 7, damping: 3 } });
  const config = withFields("config", before, patchFor(preset, before));
  expect(config).toMatchObject({ hangOffset: 0, useCurves: false, feel: { seed: 7, damping: 0.5 } });

  const outOfRange = (rows, record) =>
    rows.flatMap(({ name, range, fields }) =>
      fields
        ? outOfRange(fields, record[name])
        : range && !(record[name] >= range.min && record[name] <= range.max)
          ? [name]
          : [],
    );
  expect(outOfRange(fieldsOf("config"), config)).toEqual([]);
});
