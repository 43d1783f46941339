import type { Pixel } from "../view/camera";
import type { Hit } from "./pick";

/** Where the pointer is, and which modifier keys are down. */
export interface Pointer extends Pixel {
  readonly shift?: boolean;
  readonly alt?: boolean;
}

/** A drag in progress. It ends with exactly one of `finish` and `cancel`. */
export interface Drag {
  move(pointer: Pointer): void;
  finish(): void;
  cancel(): void;
}

/** What a press at some spot would do. The same value lights up the hover, so the two cannot disagree. */
export interface Grab {
  readonly hit?: Hit;
  readonly cursor: "default" | "pointer" | "move" | "copy" | "crosshair" | "not-allowed";
  click?(): void;
  doubleClick?(): void;
  drag?(): Drag;
}

export interface Tool {
  /** One line on how to use it just now. */
  readonly hint: string;
  grab(pointer: Pointer): Grab;
  enter?(): void;
  leave?(): void;
}
