import { type ReadonlySignal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { isComposing } from "../../input/composing";

interface Props {
  readonly label: string;
  /** A signal changes the text with no redraw, which is what keeps a drag light. */
  readonly text: string | ReadonlySignal<string>;
  readonly placeholder?: string;
  readonly class?: string;
  readonly before?: ComponentChildren;
  readonly after?: ComponentChildren;
  /** It takes the focus when it appears. */
  readonly focused?: boolean;
  /** Applies what was typed, or returns what is wrong with it. */
  commit(text: string): string | undefined;
  onArrow?(direction: 1 | -1, event: KeyboardEvent): void;
  onPointerDown?(event: PointerEvent & { currentTarget: HTMLInputElement }): void;
}

/** Puts the focus in the first field of an area whose text was refused, and gives that field. */
export function focusInvalidField(area: Element | null): HTMLElement | undefined {
  const wrong = area?.querySelector<HTMLElement>("[aria-invalid=true]") ?? undefined;
  wrong?.focus();
  return wrong;
}

/** Text that takes effect on Enter or on leaving the field. Bad text stays, with the reason, until Esc or a correction. */
export function TypedInput(props: Props) {
  const draft = useSignal<string | undefined>(undefined);
  const problem = useSignal<string | undefined>(undefined);
  const problemId = useId();
  const input = useRef<HTMLInputElement>(null);
  /**
   * After Enter, the field keeps the focus only if it was reached by Tab. Mouse users expect shortcuts to work again.
   */
  const cameByTab = useRef(false);
  useLayoutEffect(() => (props.focused ? input.current?.focus() : undefined), [props.focused]);

  const discard = () => {
    draft.value = undefined;
    problem.value = undefined;
  };
  const present = () => (typeof props.text === "string" ? props.text : props.text.value);
  // Refused text must not hide a value that has since been changed in another way.
  const refusedOver = useRef("");
  const isOutdated = problem.value !== undefined && present() !== refusedOver.current;
  useLayoutEffect(() => {
    if (isOutdated && document.activeElement !== input.current) {
      discard();
    }
  });
  const commit = () => {
    refusedOver.current = present();
    const text = draft.value;
    // Committing may remove the field, whose blur must not commit it again.
    draft.value = undefined;
    problem.value = text === undefined ? undefined : props.commit(text);
    draft.value = problem.value && text;
  };
  const keyDown = (event: KeyboardEvent & { currentTarget: HTMLInputElement }) => {
    if (event.key === "Enter" && !isComposing(event)) {
      commit();
      if (!cameByTab.current && !problem.value) {
        input.current?.blur();
      }
    } else if (event.key === "Escape") {
      if (draft.value === undefined) {
        event.currentTarget.blur();
      }
      discard();
    } else if (props.onArrow && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
      discard();
      props.onArrow(event.key === "ArrowUp" ? 1 : -1, event);
    } else {
      return;
    }
    event.preventDefault();
  };

  return (
    <>
      <span class={`input ${props.class ?? ""}`}>
        {props.before}
        <input
          ref={input}
          type="text"
          autocomplete="off"
          spellcheck={false}
          aria-label={props.label}
          aria-invalid={problem.value ? true : undefined}
          aria-describedby={problem.value && problemId}
          data-typed={draft.value !== undefined}
          value={draft.value ?? props.text}
          placeholder={props.placeholder}
          onInput={(event) => {
            draft.value = event.currentTarget.value;
          }}
          onKeyDown={keyDown}
          onBlur={() => {
            cameByTab.current = false;
            commit();
          }}
          onKeyUp={({ key }) => {
            cameByTab.current ||= key === "Tab";
          }}
          onPointerDown={props.onPointerDown}
        />
        {props.after}
      </span>
      {problem.value && (
        <p id={problemId} class="problem" role="alert">
          {problem.value}
        </p>
      )}
    </>
  );
}
