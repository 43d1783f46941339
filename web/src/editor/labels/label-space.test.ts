import { expect, test } from "vitest";
import { holds, LabelSpace } from "./label-space";

const view = { width: 800, height: 600 };
const spot = { x: 400, y: 300 };

test("a label keeps off the handles of points, but is not left out for them", () => {
  const usual = new LabelSpace(view).claim(spot, 120);
  expect(new LabelSpace(view, [spot]).claim(spot, 120), "its own handle").toEqual(usual);

  const inTheWay = { x: 430, y: 275 };
  expect(holds(usual, inTheWay)).toBe(true);
  expect(holds(new LabelSpace(view, [inTheWay]).claim(spot, 120), inTheWay, 7)).toBe(false);

  const everywhere = Array.from({ length: 30 }, (_, i) => ({ x: 400, y: 10 * i }));
  expect(new LabelSpace(view, everywhere).claim(spot, 120)).toEqual(usual);
});
