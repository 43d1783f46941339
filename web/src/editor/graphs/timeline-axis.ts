import { clamp } from "../../core/math/clamp";
import type { Interval } from "../../core/math/interval";
import type { Run } from "../../core/traffic/run";

export type AxisName = "time" | "distance";

/** The narrowest that a view may be: in seconds, and in centimetres. */
const minViewWidth: Record<AxisName, number> = { time: 0.02, distance: 1 };

/** What the graphs are drawn against: a run's time, or the distance that its train has travelled. */
export class TimelineAxis {
  readonly whole: Interval;
  /** The part that is in view. */
  readonly view: Interval;

  /** A view that no longer fits the run is moved back onto it. With none, all of it is in view. */
  constructor(
    readonly run: Run,
    readonly name: AxisName,
    wanted: Interval | undefined,
  ) {
    this.whole = { min: 0, max: name === "time" ? run.duration : run.length };
    this.view = wanted ? this.fitted(wanted) : this.whole;
  }

  /** The times that are in view. */
  get times(): Interval {
    return { min: this.timeAt(this.view.min), max: this.timeAt(this.view.max) };
  }

  placeOf(time: number): number {
    return this.name === "time" ? time : this.run.travelledAt(time);
  }

  timeAt(place: number): number {
    return this.name === "time" ? place : this.run.timeAt(place);
  }

  /** How far across the view a time is, from 0 to 1 if it is in view. */
  shareOf(time: number): number {
    return (this.placeOf(time) - this.view.min) / (this.view.max - this.view.min || 1);
  }

  timeAtShare(share: number): number {
    return this.timeAt(this.view.min + clamp(share, 0, 1) * (this.view.max - this.view.min));
  }

  /** The view made so many times as wide about a share of it, and then slid by a share. None, if that shows all. */
  moved(factor: number, about: number, slide: number): Interval | undefined {
    const { min, max } = this.view;
    const width = Math.max((max - min) * factor, minViewWidth[this.name]);
    const from = min + about * (max - min - width) + slide * width;
    return width >= this.whole.max ? undefined : this.fitted({ min: from, max: from + width });
  }

  /** The view that shows a span of time, with a little to spare. */
  framing({ min, max }: Interval): Interval {
    const [from, to] = [this.placeOf(min), this.placeOf(max)];
    const margin = (to - from) / 25;
    return this.fitted({ min: from - margin, max: to + margin });
  }

  private fitted({ min, max }: Interval): Interval {
    const width = Math.min(Math.max(max - min, minViewWidth[this.name]), this.whole.max);
    const from = clamp(min, 0, this.whole.max - width);
    return { min: from, max: from + width };
  }
}
