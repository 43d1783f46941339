const delay = 450;
const gap = 6;

/**
 * One tooltip for every element with a data-tip, on hover and on keyboard focus.
 * The browser's own are slow, ignore the keyboard, and cannot show keys.
 */
export function showTooltips(): void {
  const tooltip = Object.assign(document.createElement("div"), { id: "tooltip", role: "tooltip", hidden: true });
  document.body.append(tooltip);
  let owner: HTMLElement | null = null;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const hide = (): void => {
    clearTimeout(timer);
    tooltip.hidden = true;
    owner?.removeAttribute("aria-describedby");
  };
  const offer = (target: EventTarget | null): void => {
    const next = target instanceof Element ? target.closest<HTMLElement>("[data-tip]") : null;
    if (next !== owner) {
      hide();
      owner = next;
      timer = next ? setTimeout(() => show(tooltip, next), delay) : undefined;
    }
  };

  document.addEventListener("pointerover", ({ target, buttons }) => offer(buttons === 0 ? target : null));
  document.addEventListener("focusin", ({ target }) => {
    offer(target instanceof Element && target.matches("button:focus-visible") ? target : null);
  });
  for (const type of ["pointerdown", "keydown", "scroll"]) {
    document.addEventListener(type, hide, { capture: true });
  }
}

function show(tooltip: HTMLElement, owner: HTMLElement): void {
  const { tip, tipKeys, tipMore } = owner.dataset;
  const part = (tag: string, text: string | undefined) =>
    text ? [Object.assign(document.createElement(tag), { textContent: text })] : [];
  tooltip.replaceChildren(...part("b", tip), ...part("kbd", tipKeys), ...part("p", tipMore));
  if (!owner.isConnected || tooltip.childElementCount === 0) {
    return;
  }

  tooltip.hidden = false;
  owner.setAttribute("aria-describedby", tooltip.id);
  const box = owner.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = tooltip;
  const fitsBelow = box.bottom + gap + height < innerHeight;
  tooltip.style.top = `${fitsBelow ? box.bottom + gap : box.top - gap - height}px`;
  tooltip.style.left = `${Math.max(Math.min(box.left + (box.width - width) / 2, innerWidth - width - gap), gap)}px`;
}
