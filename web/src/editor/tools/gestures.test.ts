import { describe, expect, test } from "vitest";
import { keyOf } from "../../core/document/key";
import { ProfileHand } from "../graphs/height-profile";
import { CurveHand } from "../graphs/speed-curve-editor";
import { bend, deskWith } from "../testing/test-editor";

const [, middle] = bend;
const crate = keyOf("block", "crate");

const grip = (desk, index) => desk.tools.select.grips[index].position;
const onRail = (desk, distance) => desk.editor.line.tracks[0].curve.positionAt(distance);

/** Each gets a desk ready, and gives the spot to press at, or else another hand and a pixel on it. */
const gestures = {
  "Move point": () => middle,
  "Move 3 points": (desk) => desk.select("p0", "p1", "p2").handle("arrow 0"),
  "Move track": (desk) => desk.select(keyOf("track", "t")).handle("arrow 2"),
  "Move station": () => [3000, 4000, 1000],
  "Move tangent": (desk) => grip(desk.select("p1"), 1),
  "Slide station": (desk) => desk.editor.line.tracks[0].station("pinned").railPoint,
  "Rotate point": (desk) => desk.select("p1").press("E").handle("ring 2", 0.3),
  "Roll point": (desk) => desk.select("p1").press("E").handle("ring 0", 0.2),
  "Rotate 2 points": (desk) => desk.select("p0", "p2").press("E").handle("ring 2", 0.3),
  "Scale point": (desk) => desk.select("p1").press("R").handle("halo", 0.3),
  "Scale 2 points": (desk) => desk.select("p0", "p2").press("R").handle("knob 0"),
  "Rotate block": (desk) => desk.select(crate).press("E").handle("ring 2", 0.3),
  "Scale block": (desk) => desk.select(crate).press("R").handle("halo", 0.3),
  "Size block": (desk) => grip(desk.select(crate), 1),
  "Add block": (desk) => desk.press("B") && [5000, 5000, 0],
  "Add zone": (desk) => desk.press("Z") && onRail(desk, 4500),
  "Move zone": (desk) => onRail(desk, 9000),
  "Size zone": (desk) => grip(desk.select(keyOf("zone", "slow")), 0),
  "Move marker": (desk) => onRail(desk, 12_000),
  "Move 2 points": (desk) => {
    const hand = new ProfileHand(desk.select("p0", "p1").editor);
    return { hand, ...hand.points[1] };
  },
  "Move curve key": (desk) => {
    const hand = new CurveHand(desk.select(keyOf("config", "c")).editor, "decelCurve");
    return { hand, ...hand.pixelOf([0, 0]) };
  },
  "Add curve key": (desk) => {
    const hand = new CurveHand(desk.select(keyOf("config", "c")).editor, "accelCurve");
    return { hand, ...hand.pixelOf([0.3, 0.4]) };
  },
};

describe.each(Object.entries(gestures))("%s", (step, prepare) => {
  function midway() {
    const desk = deskWith({
      station: {
        placed: { track: "t", position: [3000, 4000, 1000] },
        pinned: { track: "t", point: "p0", offset: 2000 },
      },
      zone: { slow: { track: "t", point: "p0", offset: 8000, length: 2000, speed: 400 } },
      marker: { cue: { track: "t", point: "p0", offset: 12_000 } },
      block: { crate: { position: [-3000, 5000, 0], size: [3000, 2000, 1000] } },
    });
    const before = desk.saved;
    const spot = prepare(desk);
    const hand = spot.hand ?? desk.tools;
    if (spot.hand) {
      desk.tools.otherHands.add(hand);
    }

    const { x, y } = desk.pixel(spot);
    hand.down({ x, y });
    for (const pixels of [10, 20, 30]) {
      hand.move({ x: x + pixels, y: y - pixels });
      desk.saved;
    }
    expect(desk.saved).not.toEqual(before);
    return { desk, hand, before };
  }

  test("is one undo step", () => {
    const { desk, hand } = midway();
    hand.up();
    expect(desk.steps).toEqual([step]);
  });

  test("is put back by Esc", () => {
    const { desk, hand, before } = midway();
    desk.press("Escape");
    hand.move({ x: 5, y: 5 });
    hand.up();
    expect(desk.saved).toEqual(before);
  });
});
