// A click is lost if its control moves before the release. The press itself can move it, by taking the focus from a
// field whose message then goes, and so can someone else's edit. So the page is not redrawn while a control is held.

import { options } from "preact";

/** These act only on release. Controls that are dragged are not listed, because they must be redrawn meanwhile. */
const clickable = "a, button:not([data-draggable]), summary, input[type=checkbox], [role=option], [role=treeitem]";

/** The redraws that wait, while a control is held. */
let deferred: (() => void)[] | undefined;
let isDragging = false;
/** The redraws that wait for the next frame of the drag. */
const dueInDrag: (() => void)[] = [];
let frameRequest = 0;

/** Call it once on a page, before anything is rendered. */
export function deferRedrawsWhilePressed(): void {
  options.debounceRendering = (render) => schedule(() => whenReleased(render));

  window.addEventListener("mousedown", press, { capture: true });
  window.addEventListener("mouseup", release, { capture: true });
  // A finger sends no mouseup, and nor does a press whose pointerdown was cancelled.
  window.addEventListener("pointerup", endDrag, { capture: true });
  window.addEventListener("pointercancel", endDrag, { capture: true });
  // No mouseup comes after a link is dragged, a context menu opens or another window takes over.
  window.addEventListener("dragstart", release);
  window.addEventListener("blur", release);
  window.addEventListener("pointermove", move, { capture: true });
}

/** Redraws now, or else as soon as the control that is held is released, which is before its click. */
export function whenReleased(redraw: () => void): void {
  if (deferred) {
    deferred.push(redraw);
  } else {
    redraw();
  }
}

/** In a drag, the mouse, the server and the graphs each change something in every frame, and one redraw does for all. */
function schedule(redraw: () => void): void {
  if (!isDragging) {
    queueMicrotask(redraw);
  } else if (dueInDrag.push(redraw) === 1) {
    frameRequest = requestAnimationFrame(redrawInDrag);
  }
}

function redrawInDrag(): void {
  cancelAnimationFrame(frameRequest);
  for (const redraw of dueInDrag.splice(0)) {
    redraw();
  }
}

function press({ button, target }: MouseEvent): void {
  if (button === 0 && target instanceof Element && target.closest(clickable)) {
    deferred ??= [];
  }
}

function move({ buttons }: PointerEvent): void {
  if (buttons === 0) {
    release();
  } else {
    isDragging = true;
    options.requestAnimationFrame = schedule; // Text that is bound to a signal is set through this.
  }
}

/** The next key or click must meet panels that are up to date. */
function endDrag(): void {
  isDragging = false;
  options.requestAnimationFrame = undefined;
  redrawInDrag();
}

function release(): void {
  endDrag();
  const redraws = deferred ?? [];
  deferred = undefined;
  for (const redraw of redraws) {
    redraw();
  }
}
