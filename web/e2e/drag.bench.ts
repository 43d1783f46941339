// What a drag costs the browser on a long track, against a short one. `make bench` runs it, and no test does.

import { expect, test } from "./support/designer";

const short = { points: 20, stations: 2 };
const long = { points: 2000, stations: 200 };
const goal = 4;

const rounds = 2;
const framesToWarmUp = 15;
const framesToMeasure = 25;

/** A winding line with a point about every 50 m. Every second station is placed by hand, and so snaps again. */
function lineOf({ points, stations }) {
  const positionOf = (i) => [i * 4000, 9000 * Math.sin(i / 2.3) + 30_000 * Math.sin(i / 31), 1200 + 200 * Math.sin(i)];
  const stationAt = (_, k) => {
    const i = Math.floor(((k + 0.5) * points) / stations);
    return { id: `s${k}`, track: "t", ...(k % 2 ? { position: positionOf(i + 0.3) } : { point: `p${i}` }) };
  };
  const list = Array.from({ length: points }, (_, i) => ({ id: `p${i}`, position: positionOf(i) }));
  return {
    configs: [{ id: "c", maxSpeed: 300 }],
    tracks: [{ id: "t", smoothing: "centripetal", points: list }],
    stations: Array.from({ length: stations }, stationAt),
    trains: [{ id: "a", track: "t", config: "c" }],
  };
}

/** Drags a point in circles with the real mouse, a step to a frame, while the train runs and the server answers. */
async function measure({ page, designer }, size, view) {
  const layout = lineOf(size);
  const { position } = layout.tracks[0].points[6];
  await designer.open(layout);
  await page.evaluate(
    ([target, view]) => view === "close" && window.monorail.editor.camera.set({ target, distance: 20_000 }),
    [position, view],
  );
  const [x, y] = await designer.pixel(position);
  await page.mouse.move(x, y);
  await page.mouse.down();

  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const counters = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    const seconds = metrics.find(({ name }) => name === "ScriptDuration").value;
    return page.evaluate((seconds) => {
      const { render, memory } = window.monorail.viewport.sceneRenderer.output.renderer.info;
      return { seconds, frames: window.monorail.viewport.frames.value, calls: render.calls, ...memory };
    }, seconds);
  };
  const drag = async (steps) => {
    for (let step = 0; step < steps; step++) {
      await page.mouse.move(x + 20 * Math.cos(step / 3), y + 10 * Math.sin(step / 3));
    }
    return counters();
  };

  const before = await drag(framesToWarmUp);
  const after = await drag(framesToMeasure);
  expect(await page.evaluate(() => window.monorail.editor.tools.target.value.hit.part)).toBe("point");
  await page.mouse.up();
  await designer.saved();

  const script = (1000 * (after.seconds - before.seconds)) / framesToMeasure;
  return { script, calls: after.calls, leaked: after.geometries - before.geometries };
}

for (const view of ["close", "whole line"]) {
  test(`a drag, seen ${view === "close" ? "close up" : "with the whole line"}`, async ({ page, designer }) => {
    const best = new Map();
    for (let round = 0; round < rounds; round++) {
      for (const size of [short, long]) {
        const figures = await measure({ page, designer }, size, view);
        best.set(size, figures.script < (best.get(size)?.script ?? Infinity) ? figures : best.get(size));
      }
    }

    for (const [{ points, stations }, { script, calls, leaked }] of best) {
      const what = `${points} points, ${stations} stations`.padEnd(28);
      console.log(`${what}${script.toFixed(2)} ms of script a frame, ${calls} draw calls, ${leaked} geometries gained`);
    }
    const ratio = best.get(long).script / best.get(short).script;
    console.log(`The long track takes ${ratio.toFixed(1)} times the script time. The goal is under ${goal}.`);

    expect(ratio).toBeLessThan(goal);
    expect(best.get(long).calls).toBeLessThanOrEqual(best.get(short).calls);
    expect(best.get(long).leaked).toBe(0);
  });
}
