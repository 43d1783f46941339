/** Fingers on an emulated phone or tablet. Playwright can tap, but only Chromium's own protocol can swipe. */
export class TouchScreen {
  static async of(page) {
    return Object.assign(new TouchScreen(), { page, session: await page.context().newCDPSession(page) });
  }

  async middleOf(locator) {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  swipe(from, to) {
    return this.swipeTogether([from, to]);
  }

  /** Moves a finger along each path, which is a start and an end. */
  async swipeTogether(...paths) {
    const touch = (type, touchPoints) => this.session.send("Input.dispatchTouchEvent", { type, touchPoints });
    const fingersAt = (share) =>
      paths.map(([from, to], id) => ({ id, x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }));
    await touch("touchStart", fingersAt(0));
    await touch("touchMove", fingersAt(0.5));
    await touch("touchMove", fingersAt(1));
    // A finger that lifts while it moves begins a fling, and Chromium spends the next tap on stopping that.
    await this.page.waitForTimeout(150);
    await touch("touchMove", fingersAt(1));
    await touch("touchEnd", []);
  }

  /** The controls that are under a size either way, or partly off the screen where no scrolling brings them back. */
  controlsOutOfReach(minSize = 44) {
    return this.page.evaluate((minSize) => {
      const scrolls = (element) =>
        element !== null && (getComputedStyle(element).overflowY === "auto" || scrolls(element.parentElement));
      const controls = [...document.querySelectorAll("button, select, [role=slider]")];
      return controls.flatMap((control) => {
        const { left, top, right, bottom, width, height } = control.getBoundingClientRect();
        const { clientWidth, clientHeight } = document.documentElement;
        const isOnScreen =
          left >= 0 && right <= clientWidth && (scrolls(control) || (top >= 0 && bottom <= clientHeight));
        return !control.checkVisibility() || (isOnScreen && Math.min(width, height) >= minSize)
          ? []
          : control.outerHTML;
      });
    }, minSize);
  }
}
