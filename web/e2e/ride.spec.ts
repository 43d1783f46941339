import { pingsKept } from "../src/sync/ride-clock";
import { expect, shuttle, test } from "./support/designer";

test("a standing train draws no frames and gets nothing but the heartbeat", async ({ page, designer }) => {
  const received = [];
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => received.push(JSON.parse(payload).type)),
  );
  await designer.open(shuttle());
  // A frame that was asked for can wait a second for shaders to compile, so it is let through before counting.
  const frames = () =>
    page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      return window.monorail.viewport.frames.value;
    });

  // Pings come in a burst, which may run a little over. After it, one comes every few seconds.
  await expect.poll(() => received.filter((type) => type === "pong").length).toBeGreaterThan(pingsKept + 2);
  const [drawn, heard] = [await frames(), received.length];
  await expect.poll(() => received.length).toBeGreaterThan(heard);
  expect(await frames()).toBe(drawn);
  expect(received.filter((type) => type !== "pong")).toEqual(["snapshot", "findings"]);
});

test("the train is drawn where the server says it is, after a drag in mid-leg too", async ({ page, designer }) => {
  await designer.open(shuttle({ configs: [{ id: "c", maxSpeed: 150, accelDistance: 100 }] }));
  await page.keyboard.press("l");
  await expect(designer.readout).toContainText("to East");
  await designer.drag([0, 2000, 1000], [0, 5000, 1000]);
  await designer.saved();
  await page.keyboard.press("Space");
  await expect(designer.readout).toContainText("Paused");

  const serversHead = await page.evaluate(
    (id) =>
      new Promise((resolve) => {
        const socket = new WebSocket(`ws://${location.host}/api/layouts/${id}/live?frames=30`);
        socket.onmessage = ({ data }) => JSON.parse(data).type === "frame" && resolve(JSON.parse(data).trains[0].head);
      }),
    designer.id,
  );
  expect(serversHead).toBeGreaterThan(3720);
  await expect.poll(() => designer.head()).toBeCloseTo(serversHead, 1);
});

test("awkward moments of editing still draw, and say why the train cannot run", async ({ page, designer }) => {
  const through = (...positions) => [{ id: "t", points: positions.map((position, i) => ({ id: `p${i}`, position })) }];
  const spot = [0, 0, 1000];
  const cases = [
    [{ tracks: through(spot), stations: [] }, "at least two points"],
    [{ tracks: through(spot, spot, spot) }, "its track is only 0 m"],
    [{ tracks: through(spot, [0, 0, 4000], [0, 0, 9000]) }, "waiting for the lever"],
    [{ tracks: through(spot, [500, 0, 1000], [1000, 0, 1000]) }, "It is 37.2 m long, but its track is only 10 m"],
    [{ trains: [{ id: "a", track: "t", config: "c", wagons: [] }] }, "It has no wagons"],
  ];
  for (const [layout, reason] of cases) {
    await designer.open(shuttle(layout));
    await expect(designer.readout).toContainText(reason);
    await expect(page.locator("body")).not.toContainText(/NaN|undefined|Infinity/);
    expect(await colorsDrawn(page), reason).toBeGreaterThan(50);
  }
});

function colorsDrawn(page) {
  return page.evaluate(() => {
    const { viewport } = window.monorail;
    viewport.redraw();
    viewport.draw();
    const copy = new OffscreenCanvas(160, 120).getContext("2d");
    copy.drawImage(viewport.element.firstChild, 0, 0, 160, 120);
    return new Set(new Uint32Array(copy.getImageData(0, 0, 160, 120).data.buffer)).size;
  });
}

test("in the smallest window, long names give way to the readout's countdown", async ({ designer }) => {
  const layout = shuttle();
  const name = "The Harbour and Old Fish Market Interchange";
  await designer.open({
    ...layout,
    stations: layout.stations.map((station) => ({ ...station, name, stop: "timed", wait: 600 })),
    trains: [...layout.trains, { id: "b", name: "Blue", track: "t", config: "c" }],
  });
  await designer.button("Pause").click();
  await expect(designer.readout).toContainText("Paused");

  const countdown = designer.readout.getByText(/^in \d+ s$/);
  const rightOf = (part) => part.evaluate((element) => element.getBoundingClientRect().right);
  expect(await rightOf(countdown)).toBeLessThan(await rightOf(designer.readout));
});
