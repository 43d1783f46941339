import { expect, onTestFinished, test } from "vitest";
import { runToEnd } from "../../core/math/generator";
import { bakeLine } from "../../core/ride/line";
import { Spring } from "../../core/ride/spring";
import { layoutOf, stoppingAtEach } from "../../core/testing/layouts";

import { findRuns, runAlone } from "../../core/traffic/unattended";
import { outlineByColumn } from "../graphs/chart";
import { sampleChannel } from "../graphs/graph-samples";
import { channels } from "./channels";
import { PlaybackTrains } from "./playback-trains";
import { railColorsOf } from "./rail-colors";

/** A run of over five hours, with 400 legs. */
const positions = Array.from({ length: 201 }, (_, i) => [i * 50_000, 0, 1000]);
const line = bakeLine(stoppingAtEach(positions));
const [train] = line.trains;
const run = runAlone(train);

/** Does a job, and counts the steps of wagons' springs that it takes. */
function countSteps(job) {
  const { step } = Spring.prototype;
  let steps = 0;
  // A spy would keep every call's arguments.
  Spring.prototype.step = function (body, target) {
    steps += 1;
    step.call(this, body, target);
  };
  onTestFinished(() => {
    Spring.prototype.step = step;
  });
  return { result: runToEnd(job), steps };
}

test("the roll graph of a long run takes a bounded number of steps, and still spans the run", () => {
  const { result, steps } = countSteps(sampleChannel(run, channels.roll, { min: 0, max: run.duration }));
  expect(run.duration).toBeGreaterThan(5 * 3600);
  expect(steps).toBeLessThan(2_100_000);
  expect(result.times.at(-1)).toBeCloseTo(run.duration);
  expect(Math.max(...result.values)).toBeGreaterThan(0.5);
});

test("so do the rail's colours, which still cover the rail", () => {
  const { result, steps } = countSteps(railColorsOf(line, channels.roll, train));
  expect(steps).toBeLessThan(2_100_000);
  expect(result.values.filter(Number.isNaN).length).toBeLessThan(0.001 * result.values.length);
});

test("a review plans no more trains once their runs have a million phases", () => {
  const curve = Array.from({ length: 256 }, (_, i) => [i / 255, 0.5 + (i / 255) ** 2 / 2]);
  const ids = ["a", "b"];
  const stationsOn = (track) =>
    Array.from({ length: 1000 }, (_, i) => ({ id: `${track}${i}`, track, point: "p0", offset: i * 10_000 }));
  const busy = bakeLine(
    layoutOf({
      configs: [{ id: "c", useCurves: true, accelCurve: curve, decelCurve: curve }],
      tracks: ids.map((id, i) => ({
        id,
        points: [0, 1e7].map((x, k) => ({ id: `p${k}`, position: [x, i * 1e6, 0] })),
      })),
      stations: ids.flatMap(stationsOn),
      trains: ids.map((id) => ({ id, track: id, config: "c" })),
    }),
  );
  const live = busy.trains.map((each) => ({ train: each, refreshes: 0 }));
  const shown = new PlaybackTrains().at(0, live, runToEnd(findRuns(busy)));
  expect(shown.map((each) => live.includes(each))).toEqual([false, true]);
});

test("a graph with many samples in a column keeps its ends and its peaks", () => {
  const pixels = [5, 4, 9, 6, 1, 3, 2, 7].map((y, i) => ({ x: i / 7, y }));
  expect(outlineByColumn(pixels).map(({ y }) => y)).toEqual([5, 9, 1, 2, 7]);
});

test.each(["grade", "height", "lengthways", "radius", "vertical"])(
  "the %s graph of a whole long run has the peak of one short hump",
  (name) => {
    const layout = stoppingAtEach(positions);
    const [track] = layout.tracks;
    const hump = [1000, 1000, 1800, 1000, 1000].map((z, i) => ({
      ...track.points[0],
      id: `h${i}`,
      position: [5_021_000 + 2000 * i, 0, z],
    }));
    const points = track.points.toSpliced(101, 0, ...hump);
    const humped = runAlone(
      bakeLine({ ...layout, tracks: [{ ...track, smoothing: "centripetal", points }] }).trains[0],
    );
    const peakIn = (min, max) => {
      const { values } = runToEnd(sampleChannel(humped, channels[name], { min, max }));
      return Math.max(...values.map((value) => Math.abs(value - channels[name].rest)));
    };

    const { depart, arrive } = humped.legs[100];
    expect(peakIn(0, humped.duration) / peakIn(depart, arrive)).toBeGreaterThan(0.98);
  },
);
