import { describe, expect, onTestFinished, test, vi } from "vitest";
import { keyOf } from "../../core/document/key";
import { create, remove, set } from "../../core/document/op";
import { ScrubHand } from "../graphs/timeline-scrubber";
import { deskWithRide } from "../testing/test-ride";
import { justPassed } from "./passing-times";

function reviewing() {
  const { desk, leg, at } = deskWithRide();
  const { editor } = desk;
  /** Lets so many seconds pass, in frames, and gives the moment that is shown. */
  const wait = (seconds) => {
    for (let frame = 0; frame < 10 * seconds; frame++) {
      desk.time += 0.1;
      editor.trains.advance();
    }
    return editor.trains.now();
  };
  return { desk, editor, review: editor.review, playback: editor.review.playback, leg, at, wait };
}

/** A hand on a timeline that is 1000 pixels wide, once its graphs are there. */
async function handOn(editor) {
  const hand = new ScrubHand(editor);
  hand.size.value = { width: 1000, height: 100 };
  onTestFinished(hand.axis.subscribe(() => undefined));
  await vi.waitUntil(() => hand.axis.value);
  return hand;
}

describe("a review", () => {
  test("shows a moment in this browser alone, and goes back to where the live ride has got to", () => {
    const { desk, editor, playback, leg, at } = reviewing();
    const liveHead = at(5).state.head;
    playback.show(leg.arrive);
    expect(editor.shownTrain.state).toMatchObject({ head: 40_000, speed: 0 });
    expect(editor.activeTrain.state.head).toBe(liveHead);
    expect(desk.steps).toEqual([]);

    desk.time = 6;
    desk.press("V");
    expect(editor.shownTrain.state.head).toBeGreaterThan(liveHead);
    expect(editor.shownTrain).toBe(editor.activeTrain);
  });

  test("takes a ride camera along", () => {
    const { editor, playback, leg } = reviewing();
    editor.cameras.use("driver");
    playback.show(leg.arrive);
    editor.cameras.follow(1);
    expect(editor.camera.eye[0]).toBeCloseTo(40_000, -3);
  });

  test.each([
    ["¼", 1],
    ["16", 64],
  ])("plays on from the live moment at %s times", (rate, seconds) => {
    const { desk, at, wait } = reviewing();
    at(3);
    desk.do(`Review at ${rate}×`).press("Shift+Space");
    expect(wait(4)).toBeCloseTo(3 + seconds);
  });

  test("is paused by Space, which leaves the ride of the others alone", () => {
    const { desk, wait } = reviewing();
    desk.press("Shift+Space");
    wait(2);
    desk.press("Space");
    expect(wait(2)).toBeCloseTo(2);
    expect(desk.steps).toEqual([]);
  });

  test("goes round a looped leg, and otherwise round the whole trip", () => {
    const { desk, review, playback, wait } = reviewing();
    const [, { depart, arrive }] = review.run.legs;
    playback.show(depart + 5);
    desk.press("O");
    expect(wait(40)).toBeCloseTo(depart + (40 % (arrive - depart)));

    desk.press("O");
    playback.seek(review.run.duration - 1);
    expect(wait(3)).toBeCloseTo(2);
  });

  test("stops at the end of a one-way ride", () => {
    const { editor, playback, leg, wait } = reviewing();
    editor.edit("One way", [set(keyOf("train", "a"), { atEnd: "stay" })]);
    playback.play(leg.arrive - 1);
    expect(wait(3)).toBe(leg.arrive);
    expect(editor.trains.timeToMotion()).toBe(Number.POSITIVE_INFINITY);
  });

  test("steps through departures and arrivals", () => {
    const { desk, editor, review } = reviewing();
    const [out, back] = review.run.legs;
    const times = [".", ".", ".", ",", ","].map((key) => desk.press(key).editor.trains.now());
    expect(times).toEqual([out.arrive, back.depart, back.arrive, back.depart, out.arrive]);
    expect(editor.shownTrain.state.head).toBe(40_000);
  });

  test("follows an edit, and ends with the last train", () => {
    const { editor, playback } = reviewing();
    playback.show(15);
    editor.edit("Slower", [set(keyOf("config", "c"), { maxSpeed: 500 })]);
    expect(editor.shownTrain.state.speed).toBe(500);
    editor.edit("Delete", [remove(keyOf("train", "a"))]);
    expect(playback.active.value).toBe(false);
  });

  test("keeps to the chosen train while its track is worked on", () => {
    const { desk, editor, review } = reviewing();
    editor.edit("Add", [create(keyOf("train", "b"), { name: "b", track: "t", config: "c", order: 9, wagons: [{}] })]);
    expect(review.train.id).toBe("a");
    desk.select(keyOf("train", "b")).select("p1");
    expect(review.train.id).toBe("b");
  });

  test("names a marker for a while after the head has passed it", () => {
    const { editor, review, playback } = reviewing();
    editor.edit("Add", [create(keyOf("marker", "m"), { name: "Cue", track: "t", point: "p0", offset: 20_000 })]);
    const passing = review.run.timeAt(20_000 - review.train.length);
    const names = [-0.1, 0.1, 3.9, 4.1].map((later) => {
      playback.show(passing + later);
      return justPassed(editor.shownTrain, passing + later, 4)?.record.name;
    });
    expect(names).toEqual([undefined, "Cue", "Cue", undefined]);
  });
});

describe("the timeline", () => {
  test("is scrubbed by time or by distance", async () => {
    const { editor, review } = reviewing();
    const hand = await handOn(editor);
    hand.down({ x: 100, y: 0 });
    hand.move({ x: 250, y: 0 });
    hand.up();
    expect(editor.trains.now()).toBeCloseTo(review.run.duration / 4);

    review.useAxis("distance");
    hand.down({ x: 125, y: 0 });
    expect(editor.shownTrain.state.head).toBeCloseTo(review.train.length + review.run.length / 8);
  });

  test("zooms about the pointer, and turns the page when the playhead leaves it", async () => {
    const { editor, review } = reviewing();
    const hand = await handOn(editor);
    hand.zoom(0.1, { x: 250, y: 0 }, 0);
    expect(review.pointed.value).toBeCloseTo(review.run.duration / 4);
    expect(hand.axis.value.shareOf(review.run.duration * 0.325)).toBeCloseTo(1);

    hand.reveal(60);
    expect(hand.axis.value.shareOf(60)).toBeCloseTo(0.05);
  });

  test("shows when the train's middle is under the pointer on the rail", () => {
    const { desk, review, playback, editor } = reviewing();
    desk.press("Home").tools.move(desk.pixel([10_000, 0, 1000]));
    const middles = review.pointedTimes(review.run).map((time) => {
      playback.show(time);
      const { head, direction } = editor.shownTrain.state;
      return head - (direction * review.train.length) / 2;
    });
    expect(middles).toEqual([expect.closeTo(10_000, -1), expect.closeTo(10_000, -1)]);
  });

  test("has graphs that follow a drag before it ends", async () => {
    const { desk, editor, review } = reviewing();
    await handOn(editor);
    desk
      .do("Grade graph")
      .press("Home")
      .down([40_000, 0, 1000], { shift: true })
      .move([40_000, 0, 5000], { shift: true });
    const steepest = () => Math.max(...review.sheet.value.traces[1].values);
    await vi.waitFor(() => expect(steepest()).toBeCloseTo(10, 0));
    expect(desk.tools.drag).toBeDefined();
  });
});
