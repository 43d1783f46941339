import { useSignal } from "@preact/signals";
import { Check, ChevronDown, type IconNode } from "lucide";
import { useId, useRef } from "preact/hooks";
import { type Action, perform } from "../../actions/action";
import { shownAs } from "../../actions/keys";
import { useEditor } from "../context";
import { Icon } from "./icon";

interface Props {
  readonly label: string;
  readonly icon?: IconNode;
  /** The groups are shown with a rule between them. */
  readonly groups: readonly (readonly Action[])[];
  readonly class?: string;
}

export function Menu({ label, icon, groups, class: className }: Props) {
  const id = useId();
  const opener = useRef<HTMLButtonElement>(null);
  const open = useSignal(false);
  const corner = useSignal({ left: "0", top: "0" });

  const toggled = ({ newState }: ToggleEvent) => {
    const { left = 0, bottom = 0 } = opener.current?.getBoundingClientRect() ?? {};
    corner.value = { left: `${Math.min(left, innerWidth - 280)}px`, top: `${bottom + 4}px` };
    open.value = newState === "open";
  };

  return (
    <>
      <button type="button" ref={opener} class={className} popovertarget={id}>
        {icon && <Icon shape={icon} />}
        {label}
        <Icon shape={ChevronDown} />
      </button>
      <div id={id} class="menu" popover="auto" style={corner.value} onBeforeToggle={toggled}>
        {open.value &&
          groups.map((actions) => (
            <div class="menu-group" key={actions[0]?.label}>
              {actions.map((action) => (
                <Item key={action.label} action={action} />
              ))}
            </div>
          ))}
      </div>
    </>
  );
}

function Item({ action }: { action: Action }) {
  const editor = useEditor();
  const reason = action.blocked?.(editor);
  const on = action.on?.(editor);
  const icon = action.icon ?? (on ? Check : undefined);

  const choose = (event: MouseEvent & { currentTarget: HTMLElement }) => {
    event.currentTarget.closest<HTMLElement>(".menu")?.hidePopover();
    if (event.detail > 0 && document.activeElement instanceof HTMLElement) {
      document.activeElement.blur();
    }
    perform(action, editor);
  };

  return (
    <button type="button" aria-pressed={on} aria-disabled={reason ? true : undefined} onClick={choose} onKeyDown={rove}>
      {icon ? <Icon shape={icon} /> : <span class="icon" />}
      <span>
        {action.label}
        {reason && <small>{reason}</small>}
      </span>
      {action.keys?.[0] && <kbd>{shownAs(action.keys[0])}</kbd>}
    </button>
  );
}

/** The up and down arrows go round the menu. */
function rove(event: KeyboardEvent & { currentTarget: HTMLButtonElement }): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const items = [...(event.currentTarget.closest(".menu")?.querySelectorAll("button") ?? [])];
  if (step) {
    event.preventDefault();
    items.at((items.indexOf(event.currentTarget) + step) % items.length)?.focus();
  }
}
