import { maxTextLength } from "../../core/document/fields.generated";

/** Leaves room in a name for a space and a number. */
const maxStem = maxTextLength - 10;

const numberAtEnd = / \d{1,6}$/;

/** A name without its trailing number. */
export function stemOf(name: string): string {
  return [...name.replace(numberAtEnd, "")].slice(0, maxStem).join("");
}

/** Generates names that no record of a list has, and never the same one twice. */
export class UniqueNames {
  private readonly taken: Set<string>;
  /** Where the count of each stem has got to, so that many names do not cost their square. */
  private readonly counts = new Map<string, number>();

  constructor(records: readonly { readonly name: string }[]) {
    this.taken = new Set(records.map(({ name }) => name));
  }

  /** The wanted name if it is free. Otherwise "Docks" gives "Docks 2", and "Station 3" gives "Station 4". */
  claim(wanted: string): string {
    const stem = stemOf(wanted);
    const [digits = "1"] = numberAtEnd.exec(wanted) ?? [];

    let name = wanted;
    let number = Math.max(Number(digits), this.counts.get(stem) ?? 0);
    while (this.taken.has(name)) {
      number += 1;
      name = `${stem} ${number}`;
      this.counts.set(stem, number);
    }
    this.taken.add(name);
    return name;
  }
}
