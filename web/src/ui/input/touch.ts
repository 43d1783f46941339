import type { Editor } from "../../editor/state/editor";
import { type Finger, TouchGestures } from "./touch-gestures";
import { isMenuOpen, openContextMenu, pointerOn } from "./viewport-pointer";

/** Sends the viewport's touches to the gestures. A pen is precise, and counts as a mouse. */
export function listenForTouches(element: HTMLElement, editor: Editor): void {
  const gestures = new TouchGestures(editor, (pixel) => {
    const { left, top } = element.getBoundingClientRect();
    openContextMenu(editor, pixel, { x: left + pixel.x, y: top + pixel.y });
  });
  const fingerOf = (event: PointerEvent): Finger => ({
    id: event.pointerId,
    at: pointerOn(element, event),
    time: event.timeStamp,
  });

  element.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "touch" && !isMenuOpen()) {
      element.focus({ preventScroll: true });
      gestures.down(fingerOf(event));
    }
  });
  // The gestures ignore any pointer that they were not given as a finger. But finding a mouse's place could force a layout.
  element.addEventListener("pointermove", (event) => event.pointerType === "touch" && gestures.move(fingerOf(event)));
  element.addEventListener("pointerup", (event) => gestures.up(fingerOf(event)));
  element.addEventListener("pointercancel", ({ pointerId }) => gestures.lose(pointerId));
  // The browser would follow a tap with a mouse's click, on whatever the tap has just opened under the finger.
  element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
}
