import type { Adjustment } from "./binding";

/** How far, in pixels, a press may wander and still be a click. */
const dragThreshold = 3;

/**
 * A press on a number that is not being typed in: a sideways drag changes it, and a click starts typing.
 * `valueAt` gives the number for a drag of so many pixels, in which those with Shift down count for a tenth.
 */
export function dragNumber(
  press: PointerEvent & { currentTarget: HTMLInputElement },
  valueAt: (pixels: number) => number,
  begin: () => Adjustment<number>,
): void {
  const input = press.currentTarget;
  if (press.button !== 0 || input.matches(":disabled") || document.activeElement === input) {
    return;
  }
  press.preventDefault();
  if (document.activeElement instanceof HTMLElement) {
    document.activeElement.blur();
  }
  input.setPointerCapture(press.pointerId);

  const ended = new AbortController();
  const options = { signal: ended.signal, capture: true };
  let adjustment: Adjustment<number> | undefined;
  let lastX = press.clientX;
  let pixels = 0;

  const move = ({ clientX, shiftKey }: PointerEvent): void => {
    if (adjustment || Math.abs(clientX - press.clientX) > dragThreshold) {
      pixels += (clientX - lastX) * (shiftKey ? 0.1 : 1);
      lastX = clientX;
      adjustment ??= begin();
      adjustment.update(valueAt(pixels));
    }
  };
  const release = (): void => {
    ended.abort();
    if (adjustment) {
      adjustment.finish();
    } else {
      input.focus();
      input.select();
    }
  };
  const cancelOnEscape = (event: KeyboardEvent): void => {
    if (event.key === "Escape") {
      event.stopPropagation();
      ended.abort();
      adjustment?.cancel();
    }
  };

  window.addEventListener("pointermove", move, options);
  window.addEventListener("pointerup", release, options);
  window.addEventListener("pointercancel", release, options);
  window.addEventListener("keydown", cancelOnEscape, options);
}
