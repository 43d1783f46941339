import { expect, onTestFinished, test, vi } from "vitest";
import { DragDetector, dragInterval } from "./software-rendering";

test("a drag is a quick series of changes, and a moving train neither starts nor prolongs one", () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const detector = new DragDetector();
  const frameAfter = (milliseconds, { changed = false } = {}) => {
    vi.advanceTimersByTime(milliseconds);
    if (changed) {
      detector.noteChange();
    }
    return detector.nextFrame();
  };

  expect(frameAfter(0, { changed: true }), "a single change").toBe(false);
  expect(frameAfter(100), "a train moves").toBe(false);
  expect(frameAfter(100, { changed: true }), "a second change").toBe(true);
  expect(frameAfter(dragInterval - 1), "a train moves during the drag").toBe(true);
  expect(frameAfter(1), "the drag is over").toBe(false);
});
