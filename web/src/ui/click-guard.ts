// Keeps a double-click from doing two things. Every page runs this before it is first drawn.
//
// - The second click does nothing if something else has come under the pointer, even on a new page.
// - A button acts once, unless it is a switch or has `data-repeats`. A held Enter counts as a run of clicks.
// - A button with `data-repeats` gets every click of a quick run, even after the first has moved it.

const controls = "a, button, input, select, summary, label, [role=option], [role=treeitem]";
const actsOnce = ":is(a, button):not([data-repeats], [aria-pressed], [aria-expanded])";

/** The control that got the first click of this series. It is unset if that click was on the previous page. */
let firstClickTarget: Element | undefined;
/** The latest press. Only mousedown has the click count, so pointerdown may be held back until that comes. */
let press: { readonly control?: Element; readonly held?: PointerEvent; isIgnored?: boolean } = {};

function controlOf({ target }: Event): Element | undefined {
  return target instanceof Element ? (target.closest(controls) ?? target) : undefined;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function pointerDown(event: PointerEvent): void {
  if (!event.isTrusted) {
    return;
  }
  const control = controlOf(event);
  const targetChanged = event.pointerType === "mouse" && event.button === 0 && control !== firstClickTarget;
  press = { control, held: targetChanged ? event : undefined };
  if (targetChanged) {
    event.stopImmediatePropagation();
  }
}

function mouseDown(event: MouseEvent): void {
  if (event.button !== 0) {
    return;
  }
  const { control, held } = press;
  const takesAnother = control === firstClickTarget && !control?.matches(actsOnce);
  if (event.detail > 1 && !takesAnother) {
    press.isIgnored = true;
    swallow(event);
    return;
  }

  firstClickTarget = control;
  press = { control };
  const isPrevented = held?.target?.dispatchEvent(new PointerEvent("pointerdown", held)) === false;
  if (isPrevented) {
    swallow(event);
  }
}

function swallowIfIgnored(event: Event): void {
  if (press.isIgnored) {
    swallow(event);
  }
}

/** A click that comes from the keyboard or from a script has no count. */
function click(event: MouseEvent): void {
  if (press.isIgnored && event.detail > 0) {
    swallow(event);
    if (
      firstClickTarget instanceof HTMLElement &&
      firstClickTarget.matches("[data-repeats]") &&
      firstClickTarget.isConnected
    ) {
      firstClickTarget.click();
    }
  }
}

function keyDown(event: KeyboardEvent): void {
  press.isIgnored = false;
  if (event.key === "Enter" && event.repeat && !controlOf(event)?.matches("[data-repeats]")) {
    swallow(event);
  }
}

const first = { capture: true };
window.addEventListener("pointerdown", pointerDown, first);
window.addEventListener("mousedown", mouseDown, first);
window.addEventListener("click", click, first);
window.addEventListener("keydown", keyDown, first);
// A dialog gets "cancel" for a click outside it, whatever is done to that click.
for (const type of ["pointerup", "mouseup", "dblclick", "cancel"]) {
  window.addEventListener(type, swallowIfIgnored, first);
}

export {};
