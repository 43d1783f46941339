import { sameItems } from "../../core/math/list";

/** What was made from a record or a segment, kept while that lives and all else that went into it is the same. */
export class Cache<Source extends object, Made> {
  private readonly entries = new WeakMap<Source, { inputs: readonly unknown[]; made: Made }>();

  get(source: Source, inputs: readonly unknown[], make: () => Made): Made {
    let entry = this.entries.get(source);
    if (!entry || !sameItems(entry.inputs, inputs)) {
      entry = { inputs, made: make() };
      this.entries.set(source, entry);
    }
    return entry.made;
  }
}
