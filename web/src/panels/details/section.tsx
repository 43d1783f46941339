import { ChevronDown, ChevronRight } from "lucide";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { remembered } from "../../editing/storage";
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

/** A group of rows that can be folded away, and stays so. */
export function Fold({ title, openAtFirst, children }: Omit<Props, "tools"> & { openAtFirst: boolean }) {
  const open = useMemo(() => remembered(`open ${title}`, openAtFirst), [title, openAtFirst]);
  const toggle = (event: MouseEvent) => {
    releaseIfClicked(event);
    open.value = !open.value;
  };
  return (
    <>
      <h3>
        <button type="button" aria-expanded={open.value} onClick={toggle}>
          <Icon shape={open.value ? ChevronDown : ChevronRight} />
          {title}
        </button>
      </h3>
      {open.value && children}
    </>
  );
}

export function choicesOf(records: readonly { id: string; name: string }[]): Choice[] {
  return records.map(({ id, name }) => ({ value: id, label: name }));
}
