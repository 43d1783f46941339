import type { Vec3 } from "../document/records.generated";
import type { Pixel } from "./camera";

export interface Rectangle extends Pixel {
  readonly width: number;
  readonly height: number;
}

/** Where a station's label is drawn. */
export interface Label extends Rectangle {
  readonly station: string;
  readonly marker: Vec3;
}

export const labelHeight = 24;
/** From the spot that a label names up to its lower edge. */
const lift = 14;
const spacing = 3;
/** How many places up a label may be pushed before it is left out. */
const mostRows = 3;

/** Finds room for labels above the spots that they name, first come first served, so that none overlap. */
export class LabelSpace {
  private readonly taken: Rectangle[] = [];

  claim(spot: Pixel, width: number): Rectangle | undefined {
    for (let row = 0; row < mostRows; row++) {
      const x = Math.round(spot.x - width / 2);
      const y = Math.round(spot.y - lift - labelHeight - row * (labelHeight + spacing));
      const place = { x, y, width, height: labelHeight };
      if (!this.taken.some((other) => overlap(place, other))) {
        this.taken.push(place);
        return place;
      }
    }
    return undefined;
  }

  /** Keeps labels off an area. */
  reserve(area: Rectangle): void {
    this.taken.push(area);
  }
}

function overlap(a: Rectangle, b: Rectangle): boolean {
  const sideways = a.x < b.x + b.width + spacing && b.x < a.x + a.width + spacing;
  return sideways && a.y < b.y + b.height + spacing && b.y < a.y + a.height + spacing;
}
