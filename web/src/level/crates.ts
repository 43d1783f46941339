import type { Crate } from "../document/records.generated";
import type { UprightBox } from "../view/ray";

/** The room that a crate takes up where the layout puts it. */
export function boxOfCrate({ position, size, yaw }: Pick<Crate, "position" | "size" | "yaw">): UprightBox {
  return { position, size: [size, size, size], yaw };
}
