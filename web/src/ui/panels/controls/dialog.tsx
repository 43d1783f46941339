import { X } from "lucide";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useEditor } from "../editor-context";
import { IconButton } from "./button";

interface Props {
  readonly title: string;
  readonly class?: string;
  readonly children: ComponentChildren;
}

/** A modal dialog over the editor. Esc or a click outside closes it. */
export function Dialog({ title, class: className, children }: Props) {
  const { dialog } = useEditor();
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    element.current?.setAttribute("closedby", "any");
    element.current?.showModal();
  }, []);

  // Another dialog may have been opened by the time that this one reports its closing.
  const shown = dialog.peek();
  const closed = () => {
    dialog.value = dialog.peek() === shown ? undefined : dialog.peek();
  };
  return (
    <dialog ref={element} class={className} aria-label={title} onClose={closed}>
      <header>
        <h2>{title}</h2>
        <IconButton label="Close" icon={X} onPress={() => element.current?.close()} />
      </header>
      {children}
    </dialog>
  );
}
