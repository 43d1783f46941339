import { expect, near, shuttle, test } from "./support/designer";

const trackThrough = (id, positions, type) => {
  return { id, name: id, points: positions.map((position, i) => ({ id: `p${i}`, position, type })) };
};

/** Two straights of 200 m at a right angle. */
const corner = [
  [0, 0, 1000],
  [20_000, 0, 1000],
  [20_000, 20_000, 1000],
];

/** The positions of the first track's stops and markers, by id. */
async function railPoints(designer) {
  const [{ stations, markers }] = (await designer.saved()).baked.tracks;
  return Object.fromEntries([...stations, ...markers].map(({ id, railPoint }) => [id, railPoint]));
}

test("a station is pinned and the corner rounded, and nothing beyond the arc moves", async ({ page, designer }) => {
  await designer.open(
    shuttle({
      tracks: [trackThrough("t", corner, "linear")],
      stations: [
        { id: "west", name: "West", track: "t", point: "p0", stop: "lever" },
        { id: "market", name: "Market", track: "t", position: [20_600, 7000, 1000], align: "center" },
      ],
      markers: [{ id: "bell", name: "Bell", track: "t", point: "p0", offset: 35_000 }],
      zones: [{ id: "z", name: "Slow", track: "t", point: "p0", offset: 31_000, length: 2000, speed: 500 }],
    }),
  );
  const before = await railPoints(designer);

  await designer.entry("Market").click();
  await designer.button("Pin to the rail").click();
  expect((await designer.saved()).stations[1]).toMatchObject({ point: "p1", offset: 7000, platformOffset: 7000 });

  await designer.entry("Point 1").click();
  await designer.button("Round the corner…").click();
  await designer.type("Radius", "50");
  await page.keyboard.press("Enter");
  await expect(designer.notices).toContainText("Rounded the corner");
  expect(await railPoints(designer)).toEqual({
    west: before.west,
    market: near(before.market),
    bell: near(before.bell),
  });

  await page.keyboard.press("Control+z");
  await expect.poll(async () => (await designer.saved()).markers[0].offset).toBe(35_000);
});

test("the checkbox closes a loop as the menu does, and a cut point takes its station", async ({ page, designer }) => {
  await designer.open(shuttle({ tracks: [trackThrough("t", [...corner, corner[0]])] }));
  await designer.entry(/^t \d+ m/).click();
  await designer.field("Closed loop").click();
  expect(await designer.positions()).toEqual(corner);
  await designer.field("Closed loop").click();

  await designer.entry("Point 2").click();
  await page.keyboard.press("Control+x");
  await expect(designer.entry("East")).toBeHidden();
  await page.keyboard.press("Control+Shift+v");
  await expect(designer.notices).toContainText("Pasted");
  expect((await designer.saved()).stations.map(({ name }) => name)).toEqual(["West", "East"]);
});

test("a station keeps to the pass that is clicked, and a dragged one snaps to another track", async ({
  page,
  designer,
}) => {
  const flyover = [
    [-9000, 0, 1000],
    [6000, 0, 1000],
    [6000, 6000, 1400],
    [0, 6000, 1800],
    [0, -5000, 1800],
  ];
  const spur = [
    [-9000, -9000, 1000],
    [6000, -9000, 1000],
  ];
  await designer.open({ tracks: [trackThrough("t", flyover, "linear"), trackThrough("spur", spur)] });
  await page.keyboard.press("7");
  await page.keyboard.press("s");
  await designer.click([0, 0, 1800]);
  expect(Object.values(await railPoints(designer))).toEqual([near([0, 0, 1800])]);

  await designer.click([-6000, -1500, 1000]);
  await page.keyboard.press("Escape");
  await designer.drag([-6000, -1500, 1000], [-4000, -8000, 1000]);
  expect((await designer.saved()).stations).toMatchObject([{ track: "t", point: "p4" }, { track: "spur" }]);
});
