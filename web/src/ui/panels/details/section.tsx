import { signal, useSignalEffect } from "@preact/signals";
import { ChevronDown, ChevronRight } from "lucide";
import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { persistedSignal } from "../../../editor/state/local-storage";
import { releaseIfClicked } from "../controls/button";
import { Icon } from "../controls/icon";
import type { Choice } from "../fields/inputs";

interface Props {
  readonly title: string;
  readonly tools?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Section({ title, tools, children }: Props) {
  return (
    <section class="section">
      <header>
        <h2>{title}</h2>
        {tools}
      </header>
      {children}
    </section>
  );
}

/** The fold that is to open and come into view, as soon as it is there. */
const wanted = signal<string | undefined>(undefined);

export function openFold(title: string): void {
  wanted.value = title;
}

interface FoldProps extends Omit<Props, "tools"> {
  readonly openAtFirst: boolean;
  readonly count?: number;
}

/** A group of rows that can be folded away, and stays so. */
export function Fold({ title, openAtFirst, count, children }: FoldProps) {
  const open = useMemo(() => persistedSignal(`open ${title}`, openAtFirst), [title, openAtFirst]);
  const heading = useRef<HTMLHeadingElement>(null);
  useSignalEffect(() => {
    if (wanted.value === title) {
      wanted.value = undefined;
      open.value = true;
      requestAnimationFrame(() => heading.current?.scrollIntoView());
    }
  });
  const toggle = (event: MouseEvent) => {
    releaseIfClicked(event);
    open.value = !open.value;
  };
  return (
    <>
      <h3 ref={heading}>
        <button type="button" aria-expanded={open.value} onClick={toggle}>
          <Icon shape={open.value ? ChevronDown : ChevronRight} />
          {count === undefined ? title : `${title} · ${count}`}
        </button>
      </h3>
      {open.value && children}
    </>
  );
}

export function choicesOf(records: readonly { id: string; name: string }[]): Choice[] {
  return records.map(({ id, name }) => ({ value: id, label: name }));
}
