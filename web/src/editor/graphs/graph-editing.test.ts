import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { keyOf } from "../../core/document/key";
import { TestEditor } from "../testing/test-editor";
import { HeightProfile } from "./height-profile";
import { SpeedCurveEditor } from "./speed-curve-editor";

function drag(hand, from, to, keys) {
  hand.down({ x: from.x, y: from.y, ...keys });
  hand.move({ x: to.x, y: to.y, ...keys });
  hand.up();
}

function doubleClick(hand, pixel) {
  drag(hand, pixel, pixel);
  drag(hand, pixel, pixel);
  hand.doubleClick(pixel);
}

describe("the height profile", () => {
  function profile() {
    const app = new TestEditor();
    return { app, hand: new HeightProfile(app.editor) };
  }

  test("drags a point to the height under the pointer, and in no other way", () => {
    const { app, hand } = profile();
    drag(hand, hand.points[1], hand.chart.value.pixelOf(100, 1450));
    expect(app.positions[1]).toEqual([0, 2000, 1450]);
    drag(hand, hand.points[1], hand.chart.value.pixelOf(100, 530), { ctrl: true });
    expect(app.positions[1]).toEqual([0, 2000, 500]);
  });

  test("keeps its scales still until the drag ends", () => {
    const { hand } = profile();
    const before = hand.chart.value;
    hand.down(hand.points[1]);
    hand.move(before.pixelOf(0, 5000));
    expect(hand.chart.value).toBe(before);
    hand.up();
    expect(hand.chart.value.up.max).toBeGreaterThan(5000);
  });

  test("selects a stretch, inserts on a double click, and zooms about the pointer", () => {
    const { app, hand } = profile();
    drag(hand, { x: 200, y: 40 }, { x: 999, y: 40 });
    expect(app.selected).toEqual(["p1", "p2"]);

    const pixel = hand.chart.value.pixelOf(3000, 1000);
    hand.zoom(0.25, pixel, 0);
    expect(hand.chart.value.acrossAt(pixel)).toBeCloseTo(3000);
    hand.doubleClick(pixel);
    expect(app.editor.line.tracks[0].curve.knotDistance(1)).toBeCloseTo(3000, -2);
  });
});

describe("a curve's graph", () => {
  function graph(name) {
    const app = new TestEditor().select(keyOf("config", "c"));
    return { hand: new SpeedCurveEditor(app.editor, name), keys: () => app.saved.configs[0][name] };
  }

  test.each(["accelCurve", "decelCurve"])("of %s adds, moves and removes a key", (name) => {
    const { hand, keys } = graph(name);
    drag(hand, hand.pixelOf([0.25, 0.5]), hand.pixelOf([0.25, 0.5]));
    expect(keys()).toEqual([
      [0, 0],
      [0.25, 0.5],
      [1, 1],
    ]);
    drag(hand, hand.pixelOf([0.25, 0.5]), hand.pixelOf([0.6, 0.9]));
    expect(keys()[1]).toEqual([0.6, 0.9]);
    doubleClick(hand, hand.pixelOf([0.6, 0.9]));
    expect(keys()).toEqual([
      [0, 0],
      [1, 1],
    ]);
  });

  test("keeps the key that a double click on nothing adds", () => {
    const { hand, keys } = graph("accelCurve");
    doubleClick(hand, hand.pixelOf([0.5, 0.5]));
    expect(keys()).toHaveLength(3);
    expect(hand.touched.value).toEqual({ index: 1 });
  });

  test("stays a valid curve whatever is done to it", () => {
    const pixel = fc.record({ x: fc.integer({ min: -20, max: 150 }), y: fc.integer({ min: -20, max: 120 }) });
    const move = fc.tuple(fc.constantFrom("drag", "nudge", "add", "remove"), pixel, pixel, fc.nat(3));
    fc.assert(
      fc.property(fc.array(move, { maxLength: 25 }), (moves) => {
        const { hand, keys } = graph("accelCurve");
        for (const [kind, from, to, wanted] of moves) {
          const index = Math.min(wanted, keys().length - 1);
          ({
            drag: () => drag(hand, from, to),
            nudge: () => hand.nudge(index, from.x / 100 - 0.6, from.y / 100 - 0.5),
            add: () => hand.addAfter(index),
            remove: () => hand.remove(index),
          })[kind]();
        }
        const curve = keys();
        expect([curve[0][0], curve.at(-1)]).toEqual([0, [1, 1]]);
        expect(curve.filter(([alpha, value], i) => alpha <= curve[i - 1]?.[0] || value < 0 || value > 1)).toEqual([]);
      }),
      { seed: 1 },
    );
  });
});
