import type { IconNode } from "lucide";
import { createElement } from "preact";

export function Icon({ shape }: { shape: IconNode }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      {shape.map(([tag, attributes]) => createElement(tag, attributes))}
    </svg>
  );
}
