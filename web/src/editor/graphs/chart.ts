import type { Interval } from "../../core/math/interval";
import type { Rectangle } from "../labels/label-space";
import type { Pixel } from "../view/camera";

/** Maps two quantities onto an area: one to the right, and one upwards. */
export class Chart {
  constructor(
    readonly area: Rectangle,
    readonly across: Interval,
    readonly up: Interval,
  ) {}

  pixelOf(across: number, up: number): Pixel {
    return { x: this.xOf(across), y: this.yOf(up) };
  }

  xOf(across: number): number {
    return this.area.x + this.area.width * shareOf(across, this.across);
  }

  yOf(up: number): number {
    return this.area.y + this.area.height * (1 - shareOf(up, this.up));
  }

  acrossAt({ x }: Pixel): number {
    return valueAt((x - this.area.x) / this.area.width, this.across);
  }

  upAt({ y }: Pixel): number {
    return valueAt(1 - (y - this.area.y) / this.area.height, this.up);
  }
}

function shareOf(value: number, { min, max }: Interval): number {
  return (value - min) / (max - min || 1);
}

function valueAt(share: number, { min, max }: Interval): number {
  return min + share * (max - min);
}

/** Round values within a span, at most about so many. */
export function ticksIn({ min, max }: Interval, maximum: number): number[] {
  const minimum = (max - min) / Math.max(maximum, 1);
  const power = 10 ** Math.floor(Math.log10(minimum));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= minimum) ?? 10);
  const first = Math.ceil(min / step);
  const count = Math.floor(max / step) - first + 1;
  return Array.from({ length: Number.isFinite(count) ? count : 0 }, (_, i) => (first + i) * step);
}

/** Of a graph's pixels, from left to right, those that show: the first, highest, lowest and last in each column. */
export function outlineByColumn<P extends Pixel>(pixels: readonly P[]): P[] {
  const kept: P[] = [];
  for (let first = 0, end = 0; first < pixels.length; first = end) {
    const column = Math.floor((pixels[first] as P).x);
    let highest = first;
    let lowest = first;
    for (end = first + 1; end < pixels.length && Math.floor((pixels[end] as P).x) === column; end++) {
      const { y } = pixels[end] as P;
      highest = y < (pixels[highest] as P).y ? end : highest;
      lowest = y > (pixels[lowest] as P).y ? end : lowest;
    }
    for (let i = first; i < end; i++) {
      if (i === first || i === highest || i === lowest || i === end - 1) {
        kept.push(pixels[i] as P);
      }
    }
  }
  return kept;
}
