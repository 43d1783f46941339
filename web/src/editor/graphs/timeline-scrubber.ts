import { computed, signal } from "@preact/signals";
import type { Editor } from "../state/editor";
import { PointerStateMachine } from "../tools/pointer-state";
import type { Pointer, PointerTarget } from "../tools/tool";
import type { Pixel } from "../view/camera";
import type { TimelineAxis } from "./timeline-axis";

/** Handles the pointer on the timeline. A press shows that moment, and a drag scrubs. */
export class TimelineScrubber extends PointerStateMachine<never> {
  /** Of the surface, in pixels. The axis runs from edge to edge. */
  readonly size = signal({ width: 0, height: 0 });

  readonly axis = computed((): TimelineAxis | undefined => {
    const { review } = this.editor;
    const run = review.graphData.value?.run;
    return run?.legs.length ? review.axisOf(run) : undefined;
  });

  constructor(private readonly editor: Editor) {
    super();
  }

  override down(pointer: Pointer): void {
    super.down(pointer);
    this.seek(pointer);
  }

  override move(pointer: Pointer | undefined): void {
    super.move(pointer);
    if (pointer && this.busy) {
      this.seek(pointer);
    }
    this.editor.review.hoveredTime.value = pointer && !this.busy ? this.timeAt(pointer) : undefined;
  }

  /** Shows so many times as much about a pixel, and then slides it by so many pixels. */
  zoom(factor: number, about: Pixel, slide: number): void {
    const { width } = this.size.value;
    this.editor.review.view.value = this.axis.value?.moved(factor, about.x / width, slide / width);
    this.move(about);
  }

  /** Scrolls the view to a time that has left it. */
  reveal(time: number): void {
    const axis = this.axis.value;
    const share = axis?.shareOf(axis.run.folded(time)) ?? 0;
    if (axis && (share < 0 || share > 1)) {
      const margin = 0.05;
      this.editor.review.view.value = axis.moved(1, 0, share - margin);
    }
  }

  protected targetAt(pointer: Pointer): PointerTarget<never> {
    return this.axis.value ? { cursor: "pointer", doubleClick: () => this.frameLeg(pointer) } : { cursor: "default" };
  }

  private timeAt({ x }: Pixel): number | undefined {
    return this.axis.value?.timeAtShare(x / this.size.value.width);
  }

  private seek(pixel: Pixel): void {
    const { playback } = this.editor.review;
    const time = this.timeAt(pixel);
    if (time !== undefined) {
      playback.show(time);
    }
  }

  /** Zooms to the leg at a pixel, or back out. */
  private frameLeg(pixel: Pixel): void {
    const { view } = this.editor.review;
    const axis = this.axis.value;
    const leg = axis?.run.legs[axis.run.indexAt(this.timeAt(pixel) ?? 0)];
    view.value = leg && !view.value ? axis?.framing({ min: leg.depart, max: leg.arrive }) : undefined;
  }
}
