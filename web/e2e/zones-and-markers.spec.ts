import { expect, shuttle, test } from "./support/designer";

const onRail = ({ page }, distance) =>
  page.evaluate((along) => window.monorail.editor.line.tracks[0].curve.positionAt(along), distance);

/** The page's pixel for the middle of a label of some kind, once there is one. */
async function labelOf({ page }, kind) {
  const found = await page.waitForFunction((wanted) => {
    const { left, top } = window.monorail.viewport.element.getBoundingClientRect();
    const label = window.monorail.editor.labels.ofRecords.find(({ key }) => key.kind === wanted);
    return label && [left + label.x + label.width / 2, top + label.y + label.height / 2];
  }, kind);
  return found.jsonValue();
}

/** Matches a distance within half a metre, which is a pixel or two. */
const about = (distance) => expect.closeTo(distance, -2);

test("a speed zone is laid, sized, given figures, and dragged by its label", async ({ page, designer }) => {
  await designer.open(shuttle());
  const zone = async () => (await designer.saved()).zones[0];
  await page.keyboard.press("7");
  await page.keyboard.press("z");
  await designer.drag(await onRail(designer, 2000), await onRail(designer, 4000));
  expect(await zone()).toMatchObject({ point: "p0", offset: about(2000), length: about(2000) });

  await designer.drag(await onRail(designer, 4000), await onRail(designer, 5000));
  expect(await zone()).toMatchObject({ offset: about(2000), length: about(3000) });
  await page.keyboard.press("Control+z");
  await expect.poll(async () => (await zone()).length).toEqual(about(2000));

  await designer.type("Speed limit", "80");
  await expect(page.getByText("This slows no train")).toBeVisible();
  await designer.type("Speed limit", "20");
  await expect(page.getByText("This slows no train")).toBeHidden();
  expect(await designer.accessibilityViolations()).toEqual([]);

  await page.keyboard.press("Escape");
  const [x, y] = await labelOf(designer, "zone");
  const [from, to] = [
    await designer.pixel(await onRail(designer, 3000)),
    await designer.pixel(await onRail(designer, 9000)),
  ];
  await designer.dragPixels([x, y], [x + to[0] - from[0], y + to[1] - from[1]]);
  expect(await zone()).toMatchObject({ point: "p1", length: about(2000) });
  expect(Number(await designer.field("Start").inputValue())).toBeCloseTo(80, -0.5);
});

test("a marker is placed, named, picked by its flag, moved by a typed distance, and deleted", async ({
  page,
  designer,
}) => {
  await designer.open(shuttle());
  await designer.button("Place a marker").click();
  await designer.click(await onRail(designer, 4000));
  await expect(designer.field("Name")).toBeFocused();
  await page.keyboard.type("<b>Guard</b> speaks\n");
  const entry = designer.entry("<b>Guard</b> speaks");
  await expect(entry).toContainText("40 m");

  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  await expect(entry).toHaveAttribute("aria-selected", "false");
  await page.mouse.click(...(await labelOf(designer, "marker")));
  await expect(entry).toHaveAttribute("aria-selected", "true");

  await designer.type("Distance", "130");
  await expect(entry).toContainText("130 m");
  expect((await designer.saved()).markers).toMatchObject([{ point: "p2" }]);

  await page.keyboard.press("Delete");
  await expect(entry).toBeHidden();
});
