import { describe, expect, onTestFinished, test, vi } from "vitest";
import { runToEnd } from "../../core/math/generator";
import { stoppingAtEach } from "../../core/testing/layouts";
import { channels } from "../review/channels";
import { TestEditor } from "../testing/test-editor";
import { envelopeOf, isCrowded, legGroupsOf, turnIn } from "./crowded-legs";
import { sampleChannel, seriesOf } from "./graph-samples";
import { TimelineScrubber } from "./timeline-scrubber";

const width = 520;

/** The timeline of a shuttle on a straight line, once its graphs are ready. */
async function timelineOf(stationCount, axisName = "time") {
  const positions = Array.from({ length: stationCount }, (_, i) => [i * 12_000, 0, 1000]);
  const { editor } = new TestEditor(stoppingAtEach(positions));
  editor.review.useAxis(axisName);
  const scrubber = new TimelineScrubber(editor);
  scrubber.size.value = { width, height: 100 };
  onTestFinished(scrubber.axis.subscribe(() => undefined));
  await vi.waitUntil(() => scrubber.axis.value, 30_000);
  return { scrubber, review: editor.review, run: editor.review.run };
}

test("a short run is shown whole", async () => {
  const { scrubber, run } = await timelineOf(7);
  scrubber.follow(run.legs[10].depart);
  expect(scrubber.axis.value.times).toEqual({ min: 0, max: run.duration });
});

describe("a run with 200 stations", () => {
  test.each(["time", "distance", "trains"])("by %s has the present leg in view, all the way", async (axisName) => {
    const { scrubber, run } = await timelineOf(200, axisName);
    for (let time = 0; time < run.duration; time += 7) {
      scrubber.follow(time);
      const axis = scrubber.axis.value;
      expect(axis.shareOf(time)).toBeGreaterThanOrEqual(0);
      expect(axis.shareOf(time)).toBeLessThanOrEqual(1);
      expect(isCrowded(axis, width)).toBe(false);
    }
  });

  test("turns its page only when the playhead leaves it, and has graphs of the new page", async () => {
    const { scrubber, review, run } = await timelineOf(200);
    const page = { min: run.legs[100].depart, max: run.legs[106].depart };
    scrubber.follow(run.legs[100].arrive);
    scrubber.follow(run.legs[105].arrive);
    expect(scrubber.axis.value.times).toEqual(page);
    await expect.poll(() => review.graphData.value.series[0].times[0], { timeout: 30_000 }).toBe(page.min);
  });

  test("stays where it is zoomed to, and goes from there to the whole run and back", async () => {
    const { scrubber, run } = await timelineOf(200);
    const present = run.legs[300].depart;
    scrubber.zoom(0.5, { x: 0, y: 0 }, 0);
    scrubber.follow(present);
    expect(scrubber.axis.value.times.min).toBe(0);

    scrubber.toggleWhole();
    expect(scrubber.axis.value.times).toEqual({ min: 0, max: run.duration });
    scrubber.toggleWhole();
    scrubber.follow(present);
    expect(scrubber.axis.value.times.min).toBe(present);
  });

  test("is shown whole as groups of legs, and as a band from rest to the top speed", async () => {
    const { scrubber, run } = await timelineOf(200);
    scrubber.toggleWhole();
    const axis = scrubber.axis.value;
    expect(isCrowded(axis, width)).toBe(true);

    const groups = legGroupsOf(axis, 65);
    const numbers = groups.flatMap(({ first, last }) => Array.from({ length: last + 1 - first }, (_, i) => first + i));
    expect(groups).toHaveLength(65);
    expect(numbers).toEqual([...run.legs.keys()]);
    expect(legGroupsOf(axis, 3).map((group) => turnIn(axis, group))).toEqual([undefined, 198, undefined]);

    const [highs, lows] = envelopeOf(runToEnd(sampleChannel(run, channels.speed, axis.times)), groups);
    expect(new Set(highs.values)).toEqual(new Set([run.train.config.maxSpeed]));
    expect(new Set(lows.values)).toEqual(new Set([0]));
  });

  test("keeps a level stretch, which has no samples within it, level in the envelope", () => {
    const groups = [0, 10, 20].map((min) => ({ times: { min, max: min + 10 } }));
    const [highs] = envelopeOf(seriesOf(channels.sideways, [0, 5, 9, 21, 25], [0, 0.5, 0, 0, 0.3]), groups);
    expect([...highs.values]).toEqual([0.5, 0.5, 0, 0, 0.3, 0.3]);
  });
});
