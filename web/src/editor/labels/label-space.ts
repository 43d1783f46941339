import { clamp } from "../../core/math/clamp";
import type { Pixel } from "../view/camera";

export interface Rectangle extends Pixel {
  readonly width: number;
  readonly height: number;
}

export const labelHeight = 24;
/** From the spot that a label names to its nearer edge. */
const anchorGap = 14;
const spacing = 3;
/** From the middle of a point's handle to its outline's outer edge. */
const handleRadius = 7;
/** Among more handles than this, a place that is clear of them is rare, and slow to look for. */
const maxAvoidedHandles = 500;

/** The places that a label tries in turn before it is left out. Those below the spot are negative, and 0 is level with it. */
const rows = {
  above: [1, 2, 3],
  below: [-1, -2, 1],
  flag: [1, 2, 3, 4],
  beside: [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5],
  close: [1, -1],
  anywhere: [1, -1, 2, -2, 3, -3, 4, -4, 5, -5],
};

type LabelSide = keyof typeof rows;

/** Finds room for labels near the spots that they name, first come first served, so that none overlap. */
export class LabelSpace {
  private readonly taken: Rectangle[] = [];

  /** A label covers one of the `handles` only if it has no other place. */
  constructor(
    private readonly view: Pick<Rectangle, "width" | "height">,
    private readonly handles: readonly Pixel[] = [],
  ) {}

  claim(spot: Pixel, width: number, side: LabelSide = "above"): Rectangle | undefined {
    // A flag starts at its pole, and a note beside its pin. All else is centred, as far as the view allows.
    const centered = Math.round(clamp(spot.x - width / 2, spacing, this.view.width - width - spacing));
    const x = side === "flag" || side === "beside" ? spot.x : centered;
    let covering: Rectangle | undefined;
    for (const row of rows[side]) {
      const clearance = side === "beside" ? labelHeight / 2 + spacing : anchorGap;
      const fromSpot = clearance + labelHeight / 2 + (Math.abs(row) - 1) * (labelHeight + spacing);
      const y = Math.round(spot.y - Math.sign(row) * fromSpot - labelHeight / 2);
      const place = { x, y, width, height: labelHeight };
      const isInView = y >= 0 && y + labelHeight <= this.view.height;
      if (isInView && !this.taken.some((other) => overlap(place, other))) {
        if (!this.coversHandle(place)) {
          return this.take(place);
        }
        covering ??= place;
      }
    }
    return covering && this.take(covering);
  }

  /** A copy in which more labels can be placed, without changing this one. */
  copy(): LabelSpace {
    const copy = new LabelSpace(this.view, this.handles);
    copy.taken.push(...this.taken);
    return copy;
  }

  /** Keeps labels off the area round some pixels. */
  reserve(pixels: readonly Pixel[]): void {
    const [xs, ys] = [pixels.map(({ x }) => x), pixels.map(({ y }) => y)];
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    this.taken.push({ x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y });
  }

  private take(place: Rectangle): Rectangle {
    this.taken.push(place);
    return place;
  }

  private coversHandle(place: Rectangle): boolean {
    return (
      this.handles.length <= maxAvoidedHandles && this.handles.some((handle) => holds(place, handle, handleRadius))
    );
  }
}

export function holds(box: Rectangle, { x, y }: Pixel, margin = 0): boolean {
  const sideways = x >= box.x - margin && x <= box.x + box.width + margin;
  return sideways && y >= box.y - margin && y <= box.y + box.height + margin;
}

function overlap(a: Rectangle, b: Rectangle): boolean {
  const sideways = a.x < b.x + b.width + spacing && b.x < a.x + a.width + spacing;
  return sideways && a.y < b.y + b.height + spacing && b.y < a.y + a.height + spacing;
}
