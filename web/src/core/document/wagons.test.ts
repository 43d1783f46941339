import { expect, test } from "vitest";
import { withKeys, withWagon } from "./wagons";

test("each wagon has a key of its own, even if a program has copied one", () => {
  const keys = withKeys([{ key: "2" }, {}, { key: "a" }, { key: "a" }]).map(({ key }) => key);
  expect(keys).toEqual(["2", "3", "a", "4"]);
});

test("a wagon is changed wherever it has moved to, and not if it is gone", () => {
  const wagons = [{ key: "3" }, {}];
  const lengthened = (wagon) => ({ ...wagon, length: 5 });
  expect(withWagon(wagons, "3", lengthened)).toEqual([{ key: "3", length: 5 }, {}]);
  expect(withWagon(wagons, "1", lengthened)).toBeUndefined();
});
