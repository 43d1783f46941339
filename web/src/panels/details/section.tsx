import type { ComponentChildren } from "preact";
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

export function choicesOf(records: readonly { id: string; name: string }[]): Choice[] {
  return records.map(({ id, name }) => ({ value: id, label: name }));
}
