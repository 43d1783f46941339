import type { Signal } from "@preact/signals";
import { clamp } from "../../ride/clamp";

interface Props {
  readonly label: string;
  /** The panel's width, in pixels. */
  readonly width: Signal<number>;
  readonly side: "left" | "right";
}

const narrowest = 200;
const widest = 520;
const keyStep = 16;

export function panelWidth(width: number): string {
  return `${clamp(width, narrowest, widest)}px`;
}

/** The edge by which a side panel is resized, with the mouse or the arrow keys. */
export function Splitter({ label, width, side }: Props) {
  const resize = (wanted: number) => {
    width.value = clamp(Math.round(wanted), narrowest, widest);
  };
  const growth = side === "left" ? 1 : -1;

  return (
    <hr
      class={`splitter ${side}`}
      tabIndex={0}
      aria-label={label}
      aria-orientation="vertical"
      aria-valuemin={narrowest}
      aria-valuemax={widest}
      aria-valuenow={width.value}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        if (currentTarget.hasPointerCapture(pointerId)) {
          resize(side === "left" ? clientX : innerWidth - clientX);
        }
      }}
      onKeyDown={({ key }) => resize(width.value + growth * ({ ArrowRight: keyStep, ArrowLeft: -keyStep }[key] ?? 0))}
    />
  );
}
