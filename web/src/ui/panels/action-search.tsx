import { useSignal } from "@preact/signals";
import { Check } from "lucide";
import { useLayoutEffect } from "preact/hooks";
import { type Action, perform, visibleKeys, whyBlocked } from "../../editor/actions/action";
import { search } from "../../editor/actions/search";
import { formatShortcut } from "../../editor/actions/shortcuts";
import { Dialog } from "./controls/dialog";
import { Icon } from "./controls/icon";
import { useEditor } from "./editor-context";

/** Finds any action, or any record by its name, and does it or goes there. */
export function ActionSearch() {
  const editor = useEditor();
  const typed = useSignal("");
  const cursor = useSignal(0);
  const matches = search(typed.value, editor);
  useLayoutEffect(() => document.getElementById(`match-${cursor.value}`)?.scrollIntoView({ block: "nearest" }));

  const choose = (action: Action | undefined) => {
    if (action) {
      // While it is open, nothing else can take the focus.
      document.querySelector<HTMLDialogElement>("dialog.search")?.close();
      editor.dialog.value = undefined;
      perform(action, editor);
    }
  };
  const keyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      cursor.value = (cursor.value + step + matches.length) % Math.max(matches.length, 1);
    } else if (event.key === "Enter") {
      choose(matches[cursor.value]?.action);
    } else {
      return;
    }
    event.preventDefault();
  };

  return (
    <Dialog title="Search" class="search">
      <input
        type="text"
        role="combobox"
        autofocus
        autocomplete="off"
        spellcheck={false}
        aria-label="Search actions and names"
        aria-controls="matches"
        aria-expanded={matches.length > 0}
        aria-activedescendant={matches.length > 0 ? `match-${cursor.value}` : undefined}
        placeholder="An action, or the name of a station, track or train"
        value={typed.value}
        onInput={(event) => {
          typed.value = event.currentTarget.value;
          cursor.value = 0;
        }}
        onKeyDown={keyDown}
      />
      {matches.length === 0 && <p class="quiet">Nothing is called that.</p>}
      <div id="matches" role="listbox" tabIndex={-1} aria-label="Matches" hidden={matches.length === 0}>
        {matches.map(({ action, group }, i) => {
          const reason = whyBlocked(action, editor);
          const [chord] = visibleKeys(action, editor);
          const icon = action.on?.(editor) ? Check : action.icon;
          return (
            // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the input holds the focus and the keys
            <div
              key={`${i} ${action.label}`}
              id={`match-${i}`}
              role="option"
              class={reason ? "blocked" : undefined}
              aria-selected={i === cursor.value}
              onClick={() => choose(action)}
            >
              {icon ? <Icon shape={icon} /> : <span class="icon" />}
              <span>{action.label}</span>
              <small>{reason ?? action.help?.(editor) ?? group}</small>
              {chord && <kbd>{formatShortcut(chord)}</kbd>}
            </div>
          );
        })}
      </div>
    </Dialog>
  );
}
