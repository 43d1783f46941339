import { Designer, expect, near, shuttle, test } from "./support/designer";

const middle = [0, 2000, 1000];

test("a drag shows live in a second tab, is one undo step, and Esc leaves none", async ({ page, server, designer }) => {
  await designer.open(shuttle());
  const other = new Designer(await page.context().newPage(), server);
  await other.open(designer.id);
  await page.bringToFront();

  await designer.hold(middle, [1000, 4000, 1000]);
  await expect.poll(async () => (await other.shown())[1]).toEqual(near([1000, 4000, 1000]));
  await page.mouse.up();
  const moved = await designer.positions();

  await designer.hold(moved[1], [-2000, 0, 1000]);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  expect(await designer.positions()).toEqual(moved);

  await page.keyboard.press("Control+z");
  await expect.poll(async () => (await other.shown())[1]).toEqual(middle);
  await page.keyboard.press("Control+Shift+z");
  await expect.poll(() => other.shown()).toEqual(moved);
});

test("the panels show a drag while it goes on, and a typed number after it", async ({ page, designer }) => {
  await designer.open(shuttle());
  const east = designer.entry("East").locator(".note");
  const before = await east.textContent();

  await designer.hold(middle, [1000, 6000, 1000]);
  await expect.poll(async () => Number(await designer.field("Position Y").inputValue())).toBeCloseTo(60, -1);
  await expect(east).not.toHaveText(before);
  await page.mouse.up();

  await designer.type("Segment length", "-5");
  await expect(page.getByRole("alert")).toHaveText(/Needs at least/);
  await designer.type("Position X", "0");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await designer.type("Position Y", "20");
  await expect(designer.field("Position Y")).toHaveValue("20");
  await expect(east).toHaveText(before);
});

test("points are inserted and deleted, and stations keep to theirs and to their order", async ({ page, designer }) => {
  await designer.open(shuttle());
  const onRail = await page.evaluate(() => window.monorail.editor.line.tracks[0].curve.positionAt(3000));
  await page.mouse.dblclick(...(await designer.pixel(onRail)));
  expect((await designer.positions())[1]).toEqual(near(onRail));
  await designer.entry("East").click();
  await expect(page.getByRole("complementary", { name: "Details" })).toContainText("FollowsPoint 3");

  await page.keyboard.press("s");
  await designer.click([1000, 3500, 1000]);
  await page.keyboard.press("Escape");
  await expect(designer.entry(/West|East|Station 1/)).toHaveText([/West/, /Station 1/, /East/]);
  const distanceOfNew = async () => (await designer.saved()).baked.tracks[0].stations[1].distance;
  const placedAt = await distanceOfNew();
  await designer.drag([1000, 3500, 1000], [-4000, 3000, 1000]);
  expect(await distanceOfNew()).toBeLessThan(placedAt - 3000);

  await designer.click(middle);
  await page.keyboard.press("Delete");
  expect(await designer.positions()).toHaveLength(3);
});

test("numbers are typed, dragged and reset, and a bad one is explained and changes nothing", async ({
  page,
  designer,
}) => {
  await designer.open(shuttle());
  const cruise = async () => (await designer.saved()).configs[0].maxSpeed;

  await designer.type("Cruise speed", "36");
  expect(await cruise()).toBe(1000);
  await designer.type("Cruise speed", "9000");
  await expect(page.getByRole("alert")).toHaveText("May be at most 720 km/h");
  expect(await cruise()).toBe(1000);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");

  const { x, y } = await designer.field("Cruise speed").boundingBox();
  await page.mouse.move(x + 10, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + 100, y + 10, { steps: 3 });
  await page.mouse.up();
  await expect(designer.field("Cruise speed")).toHaveValue("54");
  await page.keyboard.press("Control+z");
  await expect(designer.field("Cruise speed")).toHaveValue("36");

  await designer.button("Reset cruise speed").click();
  expect(await cruise()).toBe(1500);
});

test("a train's wagons can differ from its config's, and be loaded from it again", async ({ designer }) => {
  await designer.open(shuttle());
  const lengths = async (kind) => (await designer.saved())[kind][0].wagons.map(({ length }) => length);

  await designer.entry("Red").click();
  await designer.button("Remove Wagon 3").click();
  await designer.button("Wagon 2 12 m").click();
  await designer.type("Length", "8");
  expect([await lengths("trains"), await lengths("configs")]).toEqual([
    [1200, 800],
    [1200, 1200, 1200],
  ]);

  await designer.button("Load Wagons From Config").click();
  await expect(designer.entry("Red")).toContainText("3 wagons");

  const body = () =>
    designer.page.evaluate(() => {
      const [wagon] = window.monorail.viewport.sceneRenderer.trains.children.at(-1).children;
      return wagon.children[0].geometry.uuid;
    });
  await expect.poll(() => designer.page.evaluate(() => window.monorail.viewport.sceneIsStale)).toBe(false);
  const before = await body();
  await designer.button("Refresh Wagons").click();
  await expect(designer.notices).toContainText("Refreshed 3 wagons");
  await expect.poll(body).not.toBe(before);
});

test("an edit made while the server is down is saved when it is back", async ({ server, designer }) => {
  await designer.open(shuttle());
  await server.stop();
  await expect(designer.status).toHaveText("Offline");
  await designer.drag(middle, [0, 4000, 1000]);
  await server.start();
  expect((await designer.positions())[1]).toEqual(near([0, 4000, 1000]));
});

test("a ping on a socket that is closing is no error, and the tab connects again", async ({ page, designer }) => {
  await page.addInitScript(() => {
    window.sockets = [];
    window.WebSocket = class extends WebSocket {
      constructor(address) {
        super(address);
        window.sockets.push(this);
      }
    };
  });
  await designer.open(shuttle());
  await page.evaluate(() => {
    window.sockets[0].close();
    window.monorail.editor.replica.connection.measureAgain();
  });
  await expect.poll(() => page.evaluate(() => window.sockets.length)).toBe(2);
  await expect(designer.status).toHaveText("Saved");
});

test("the camera orbits, pans, and zooms to the cursor", async ({ page, designer }) => {
  await designer.open(shuttle());
  const viewpoint = () => page.evaluate(() => window.monorail.editor.camera.viewpoint);
  const start = await viewpoint();

  const pixel = await designer.pixel(middle);
  await page.mouse.move(...pixel);
  await page.mouse.wheel(0, -200);
  await expect.poll(async () => (await viewpoint()).distance).toBeLessThan(start.distance);
  expect(await designer.pixel(middle)).toEqual(pixel.map((value) => expect.closeTo(value, -0.5)));

  await designer.drag([0, 4000, 0], [1500, 4000, 0], "Alt");
  const orbited = await viewpoint();
  expect(orbited.yaw).toBeGreaterThan(start.yaw);

  await page.mouse.down({ button: "middle" });
  await page.mouse.move(500, 300);
  await page.mouse.up({ button: "middle" });
  expect(await viewpoint()).toMatchObject({ yaw: orbited.yaw, distance: orbited.distance });
  expect((await viewpoint()).target).not.toEqual(orbited.target);
});
