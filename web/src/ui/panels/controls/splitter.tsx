import type { Signal } from "@preact/signals";
import { clamp } from "../../../core/math/clamp";

type Side = "left" | "right" | "bottom";

interface Props {
  readonly label: string;
  /** The panel's width or height, in pixels. */
  readonly size: Signal<number>;
  readonly side: Side;
}

/** For a panel at each side of the window: its limits, the keys that grow and shrink it, and its size at the pointer. */
const sides = {
  left: { min: 200, max: 520, keys: ["ArrowRight", "ArrowLeft"], sizeAt: ({ clientX }) => clientX },
  right: { min: 200, max: 520, keys: ["ArrowLeft", "ArrowRight"], sizeAt: ({ clientX }) => innerWidth - clientX },
  bottom: { min: 140, max: 440, keys: ["ArrowUp", "ArrowDown"], sizeAt: ({ clientY }) => innerHeight - clientY },
} satisfies Record<Side, { min: number; max: number; keys: string[]; sizeAt(event: PointerEvent): number }>;

const keyStep = 16;

export function panelSize(size: number, side: Side): string {
  return `${clamp(size, sides[side].min, sides[side].max)}px`;
}

/** The edge by which a panel is resized, with the mouse or the arrow keys. */
export function Splitter({ label, size, side }: Props) {
  const { min, max, keys, sizeAt } = sides[side];
  const resize = (wanted: number) => {
    size.value = clamp(Math.round(wanted), min, max);
  };

  return (
    <hr
      class={`splitter ${side}`}
      tabIndex={0}
      aria-label={label}
      aria-orientation={side === "bottom" ? "horizontal" : "vertical"}
      aria-valuemin={min}
      aria-valuemax={max}
      aria-valuenow={size.value}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && resize(sizeAt(event))}
      onKeyDown={({ key }) => resize(size.value + ([keyStep, -keyStep][keys.indexOf(key)] ?? 0))}
    />
  );
}
