import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../../../core/math/clamp";
import { useEditor } from "../editor-context";

const linesShown = 8;

/** Tab completes a name, and the arrows bring back earlier lines. */
export function ConsolePanel() {
  const { console } = useEditor();
  const input = useRef<HTMLInputElement>(null);
  const typed = useSignal("");
  /** How many lines back in the history it is. */
  const recalled = useRef(0);
  useLayoutEffect(() => input.current?.focus(), []);

  const completions = /\s/.test(typed.value) ? [] : console.completions(typed.value);
  const recall = (step: number) => {
    recalled.current = clamp(recalled.current + step, 0, console.history.length);
    typed.value = console.history[console.history.length - recalled.current] ?? "";
  };
  const keyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape" || event.code === "Backquote") {
      console.open.value = false;
    } else if (event.key === "Enter") {
      console.run(typed.value);
      recall(Number.NEGATIVE_INFINITY);
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      recall(event.key === "ArrowUp" ? 1 : -1);
    } else if (event.key === "Tab" && !event.shiftKey && typed.value !== "" && completions[0]) {
      typed.value = `${completions[0]} `;
    } else {
      return;
    }
    event.preventDefault();
  };

  return (
    <section class="console" aria-label="Console">
      <div role="status">
        {console.lines.value.slice(-linesShown).map(({ id, text, tone }) => (
          <p key={id} class={tone}>
            {text}
          </p>
        ))}
      </div>
      <input
        ref={input}
        type="text"
        aria-label="Console command"
        autocomplete="off"
        spellcheck={false}
        placeholder="Monorail.DebugStations 1, or help"
        data-typed="true"
        value={typed.value}
        onInput={(event) => {
          typed.value = event.currentTarget.value;
        }}
        onKeyDown={keyDown}
      />
      <p class="quiet">{completions.length > 0 ? `Tab: ${completions.join("  ")}` : "Enter runs it · Esc closes"}</p>
    </section>
  );
}
