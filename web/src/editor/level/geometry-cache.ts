import { sameItems } from "../../core/math/list";

/** Caches what was built from a record or a segment, for as long as that exists and the other inputs are the same. */
export class GeometryCache<Source extends object, Made> {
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
