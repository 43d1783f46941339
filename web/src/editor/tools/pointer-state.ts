import { batch, signal } from "@preact/signals";
import { pixelsBetween } from "../view/camera";
import type { Drag, Grab, Pointer } from "./tool";

type State<H> =
  | { readonly name: "idle" }
  | { readonly name: "pointing"; readonly grab: Grab<H>; readonly pressedAt: Pointer }
  | { readonly name: "dragging"; readonly grab: Grab<H>; readonly drag: Drag };

/** How far, in pixels, a press may wander and still be a click. */
export const clickSlack = 4;

const idle = { name: "idle" } as const;

/** Turns the primary button's events on one surface into a tool's clicks and drags. `H` is what the tool can hit. */
export abstract class Hand<H> {
  readonly state = signal<State<H>>(idle);
  /** Where the pointer is, while it is over the surface. */
  readonly pointer = signal<Pointer | undefined>(undefined);
  /** What is held, or else what a press would take hold of. */
  readonly grab = signal<Grab<H> | undefined>(undefined);

  protected abstract grabAt(pointer: Pointer): Grab<H>;

  get busy(): boolean {
    return this.state.value.name !== "idle";
  }

  get drag(): Drag | undefined {
    const state = this.state.value;
    return state.name === "dragging" ? state.drag : undefined;
  }

  down(pointer: Pointer): void {
    this.cancel();
    const grab = this.grabAt(pointer);
    batch(() => {
      this.pointer.value = pointer;
      this.grab.value = grab;
      this.state.value = { name: "pointing", grab, pressedAt: pointer };
    });
  }

  move(pointer: Pointer | undefined): void {
    batch(() => {
      this.pointer.value = pointer;
      const state = this.state.value;
      if (state.name === "idle" || !pointer) {
        this.look();
      } else if (state.name === "dragging") {
        state.drag.move(pointer);
      } else if (state.grab.drag && pixelsBetween(pointer, state.pressedAt) > clickSlack) {
        const drag = state.grab.drag();
        this.state.value = { name: "dragging", grab: state.grab, drag };
        drag.move(pointer);
      }
    });
  }

  up(): void {
    const state = this.state.value;
    batch(() => {
      this.state.value = idle;
      if (state.name === "pointing") {
        state.grab.click?.();
      } else if (state.name === "dragging") {
        state.drag.finish();
      }
      this.look();
    });
  }

  doubleClick(pointer: Pointer): void {
    batch(() => {
      this.grabAt(pointer).doubleClick?.();
      this.look();
    });
  }

  /** Gives up the press in progress, and puts back whatever it moved. */
  cancel(): void {
    const { drag } = this;
    batch(() => {
      this.state.value = idle;
      drag?.cancel();
    });
  }

  /** Finds afresh what is under the pointer. */
  look(): void {
    const pointer = this.pointer.value;
    if (!this.busy) {
      this.grab.value = pointer && this.grabAt(pointer);
    }
  }
}
