import { describe, expect, test } from "vitest";
import { keyOf } from "../../core/document/key";
import { HeightProfile } from "../graphs/height-profile";
import { SpeedCurveEditor } from "../graphs/speed-curve-editor";
import { bendPositions, testEditorWith } from "../testing/test-editor";

const [, middle] = bendPositions;
const crate = keyOf("block", "crate");

const handleAt = (app, index) => app.tools.select.selectionHandles[index].position;
const onRail = (app, distance) => app.editor.line.tracks[0].curve.positionAt(distance);

/** Each prepares a test editor, and gives the spot to press at, or else a panel's pointer state and a pixel on it. */
const gestures = {
  "Move point": () => middle,
  "Move 3 points": (app) => app.select("p0", "p1", "p2").handle("arrow 0"),
  "Move track": (app) => app.select(keyOf("track", "t")).handle("arrow 2"),
  "Move station": () => [3000, 4000, 1000],
  "Move tangent": (app) => handleAt(app.select("p1"), 1),
  "Slide station": (app) => app.editor.line.tracks[0].station("pinned").railPoint,
  "Rotate point": (app) => app.select("p1").press("E").handle("ring 2", 0.3),
  "Roll point": (app) => app.select("p1").press("E").handle("ring 0", 0.2),
  "Rotate 2 points": (app) => app.select("p0", "p2").press("E").handle("ring 2", 0.3),
  "Scale point": (app) => app.select("p1").press("R").handle("halo", 0.3),
  "Scale 2 points": (app) => app.select("p0", "p2").press("R").handle("knob 0"),
  "Rotate block": (app) => app.select(crate).press("E").handle("ring 2", 0.3),
  "Scale block": (app) => app.select(crate).press("R").handle("halo", 0.3),
  "Size block": (app) => handleAt(app.select(crate), 1),
  "Add block": (app) => app.press("B") && [5000, 5000, 0],
  "Add zone": (app) => app.press("Z") && onRail(app, 4500),
  "Move zone": (app) => onRail(app, 9000),
  "Size zone": (app) => handleAt(app.select(keyOf("zone", "slow")), 0),
  "Move marker": (app) => onRail(app, 12_000),
  "Move 2 points": (app) => {
    const hand = new HeightProfile(app.select("p0", "p1").editor);
    return { hand, ...hand.points[1] };
  },
  "Move curve key": (app) => {
    const hand = new SpeedCurveEditor(app.select(keyOf("config", "c")).editor, "decelCurve");
    return { hand, ...hand.pixelOf([0, 0]) };
  },
  "Add curve key": (app) => {
    const hand = new SpeedCurveEditor(app.select(keyOf("config", "c")).editor, "accelCurve");
    return { hand, ...hand.pixelOf([0.3, 0.4]) };
  },
};

describe.each(Object.entries(gestures))("%s", (step, prepare) => {
  function midway() {
    const app = testEditorWith({
      station: {
        placed: { track: "t", position: [3000, 4000, 1000] },
        pinned: { track: "t", point: "p0", offset: 2000 },
      },
      zone: { slow: { track: "t", point: "p0", offset: 8000, length: 2000, speed: 400 } },
      marker: { cue: { track: "t", point: "p0", offset: 12_000 } },
      block: { crate: { position: [-3000, 5000, 0], size: [3000, 2000, 1000] } },
    });
    const before = app.saved;
    const spot = prepare(app);
    const hand = spot.hand ?? app.tools;
    if (spot.hand) {
      app.tools.panelPointers.add(hand);
    }

    const { x, y } = app.pixel(spot);
    hand.down({ x, y });
    for (const pixels of [10, 20, 30]) {
      hand.move({ x: x + pixels, y: y - pixels });
      app.saved;
    }
    expect(app.saved).not.toEqual(before);
    return { app, hand, before };
  }

  test("is one undo step", () => {
    const { app, hand } = midway();
    hand.up();
    expect(app.steps).toEqual([step]);
  });

  test("is put back by Esc", () => {
    const { app, hand, before } = midway();
    app.press("Escape");
    hand.move({ x: 5, y: 5 });
    hand.up();
    expect(app.saved).toEqual(before);
  });
});
