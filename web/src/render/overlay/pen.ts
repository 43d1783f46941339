import type { Vec3 } from "../../core/document/records.generated";
import { lerp } from "../../core/math/vec";
import type { Rectangle } from "../../editor/labels/label-space";
import type { Camera, Pixel } from "../../editor/view/camera";

/** Those that panels use too agree with the variables in base.css. */
export const ink = {
  accent: "#38c4e0",
  accentTint: "#c3eef7",
  zone: "#9d6bff",
  zoneText: "#cdb4ff",
  note: "#fff3c9",
  warning: "#f2b84b",
  error: "#ff6b61",
  light: "#ffffff",
  dark: "#171a1f",
  panel: "#1b1e24e6",
  text: "#e8eaee",
  quiet: "#a3abb8",
  axes: ["#f0524f", "#3fc463", "#4286f5"],
} as const;

export interface Stroke {
  readonly color: string;
  readonly width?: number;
  readonly dash?: readonly number[];
  /** Its ends are round, so that it shows even with no length. */
  readonly round?: boolean;
}

export interface Paint {
  readonly fill?: string;
  readonly stroke?: Stroke;
}

export interface Lettering {
  readonly color: string;
  readonly align?: "left" | "center" | "right";
  readonly bold?: boolean;
}

export const fontFamily = 'system-ui, "Segoe UI", Roboto, Inter, sans-serif';

/** Lines are cut off at this depth, in centimetres, since what is behind the camera has no pixel. */
const nearestDepth = 10;

/** More discs than this are slow to draw where they lie on top of each other. */
const manyDiscs = 200;

/** Draws over the scene, in CSS pixels, so that handles keep their size and are never hidden. */
export class Pen {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly camera: Camera,
  ) {}

  /** The pixel of a position, if it is in view. */
  see(position: Vec3, margin = 12): Pixel | undefined {
    const seen = this.camera.project(position);
    return this.camera.sees(seen, margin) ? seen : undefined;
  }

  /** A line through positions in the world. */
  line(positions: readonly Vec3[], stroke: Stroke): void {
    this.lines([positions], [stroke]);
  }

  /** Many lines at once, gone over with each stroke in turn. */
  lines(lines: readonly (readonly Vec3[])[], strokes: readonly Stroke[]): void {
    this.context.beginPath();
    for (const positions of lines) {
      this.trace(positions);
    }
    for (const stroke of strokes) {
      this.finish({ stroke });
    }
  }

  /** A line through pixels, closed if it is filled. */
  path(pixels: readonly Pixel[], paint: Paint): void {
    this.context.beginPath();
    for (const { x, y } of pixels) {
      this.context.lineTo(x, y);
    }
    if (paint.fill) {
      this.context.closePath();
    }
    this.finish(paint);
  }

  discs(centres: readonly Pixel[], radius: number, paint: Paint): void {
    this.context.beginPath();
    for (const { x, y } of centres.length > manyDiscs ? spacedApart(centres, radius) : centres) {
      this.context.moveTo(x + radius, y);
      this.context.arc(x, y, radius, 0, 2 * Math.PI);
    }
    this.finish(paint);
  }

  diamond({ x, y }: Pixel, radius: number, paint: Paint): void {
    const corners = [
      { x, y: y - radius },
      { x: x + radius, y },
      { x, y: y + radius },
      { x: x - radius, y },
    ];
    this.path(corners, paint);
  }

  square({ x, y }: Pixel, side: number, paint: Paint): void {
    this.box({ x: x - side / 2, y: y - side / 2, width: side, height: side }, 1.5, paint);
  }

  /** A thin arrow between positions in the world. */
  arrow(from: Vec3, to: Vec3, color: string): void {
    const [tail, tip] = [this.see(from), this.see(to)];
    if (!tail || !tip) {
      return;
    }
    const angle = Math.atan2(tip.y - tail.y, tip.x - tail.x);
    const barb = (turn: number) => ({ x: tip.x - 7 * Math.cos(angle + turn), y: tip.y - 7 * Math.sin(angle + turn) });
    this.path([tail, tip, barb(0.45), tip, barb(-0.45)], { stroke: { color } });
  }

  /** Small text with no plate under it, with its middle at the height of a pixel. */
  text({ x, y }: Pixel, text: string, { color, align = "center", bold }: Lettering): void {
    const width = this.textWidth(text, bold);
    Object.assign(this.context, { fillStyle: color, textBaseline: "middle" });
    this.context.fillText(text, x - width * { left: 0, center: 0.5, right: 1 }[align], y + 0.5);
  }

  textWidth(text: string, bold = false): number {
    this.context.font = `${bold ? 700 : 500} 11px ${fontFamily}`;
    return this.context.measureText(text).width;
  }

  box({ x, y, width, height }: Rectangle, radius: number, paint: Paint): void {
    this.context.beginPath();
    this.context.roundRect(x, y, width, height, radius);
    this.finish(paint);
  }

  /** Draws under all that is there already. */
  beneath(draw: () => void): void {
    this.context.globalCompositeOperation = "destination-over";
    draw();
    this.context.globalCompositeOperation = "source-over";
  }

  private trace(positions: readonly Vec3[]): void {
    const { context, camera } = this;
    for (let i = 1; i < positions.length; i++) {
      const [from, to] = positions.slice(i - 1, i + 1) as [Vec3, Vec3];
      const [start, end] = [camera.project(from), camera.project(to)];
      if (start.depth < nearestDepth && end.depth < nearestDepth) {
        continue;
      }
      const cut = () => camera.project(lerp(from, to, (nearestDepth - start.depth) / (end.depth - start.depth)));
      if (i === 1 || start.depth < nearestDepth) {
        const { x, y } = start.depth < nearestDepth ? cut() : start;
        context.moveTo(x, y);
      }
      const { x, y } = end.depth < nearestDepth ? cut() : end;
      context.lineTo(x, y);
    }
  }

  private finish({ fill, stroke }: Paint): void {
    const { context } = this;
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (stroke) {
      context.strokeStyle = stroke.color;
      context.lineWidth = stroke.width ?? 1.5;
      context.lineCap = stroke.round ? "round" : "butt";
      context.setLineDash(stroke.dash ?? []);
      context.stroke();
    }
  }
}

/** Keeps one pixel of those in each square of a grid. */
function spacedApart(pixels: readonly Pixel[], side: number): Pixel[] {
  const squareOf = ({ x, y }: Pixel) => `${Math.round(x / side)} ${Math.round(y / side)}`;
  return [...new Map(pixels.map((pixel) => [squareOf(pixel), pixel])).values()];
}
