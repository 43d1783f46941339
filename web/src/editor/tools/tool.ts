import type { Gesture } from "../edits/gesture";
import type { Hit } from "../picking/pick";
import type { Editor } from "../state/editor";
import type { Pixel } from "../view/camera";

/** Where the pointer is, and which modifier keys are down. Ctrl is Cmd on a Mac. */
export interface Pointer extends Pixel {
  readonly shift?: boolean;
  readonly alt?: boolean;
  readonly ctrl?: boolean;
}

/** A drag in progress. It ends with exactly one of `finish` and `cancel`. */
export interface Drag {
  /** How far it has got, to show beside the pointer. */
  readonly note?: string;
  move(pointer: Pointer): void;
  finish(): void;
  cancel(): void;
}

/** A drag that edits the layout, as one undo step. */
export abstract class EditingDrag implements Drag {
  note: string | undefined;

  constructor(protected readonly gesture: Gesture) {}

  abstract move(pointer: Pointer): void;

  finish(): void {
    this.gesture.finish();
  }

  cancel(): void {
    this.gesture.cancel();
  }
}

/** Stands in for a drag while the layout is locked, and says why nothing moves. */
export function refusedDrag({ locked, notices }: Editor): Drag {
  const nothing = () => undefined;
  notices.refuse(locked ?? "");
  return { move: nothing, finish: nothing, cancel: nothing };
}

/** What a press at some spot would do. The same value lights up the hover, so the two cannot disagree. */
export interface Grab<H = Hit> {
  readonly hit?: H;
  readonly cursor: "default" | "pointer" | "move" | "ns-resize" | "copy" | "crosshair" | "not-allowed";
  /** It has a use for Alt, so an Alt-drag here does not orbit. */
  readonly takesAlt?: boolean;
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
