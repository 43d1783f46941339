import { batch, signal } from "@preact/signals";
import { pixelsBetween } from "../view/camera";
import type { Drag, Pointer, PointerTarget } from "./tool";

type State<H> =
  | { readonly name: "idle" }
  | { readonly name: "pointing"; readonly target: PointerTarget<H>; readonly pressedAt: Pointer }
  | { readonly name: "dragging"; readonly target: PointerTarget<H>; readonly drag: Drag };

/** How far, in pixels, a press may wander and still be a click. */
export const dragThreshold = 4;

const idle = { name: "idle" } as const;

/** Turns the primary button's events on one surface into a tool's clicks and drags. `H` is what the tool can hit. */
export abstract class PointerStateMachine<H> {
  readonly state = signal<State<H>>(idle);
  /** Where the pointer is, while it is over the surface. */
  readonly pointer = signal<Pointer | undefined>(undefined);
  /** The target of the press in progress, or else the one that is hovered. */
  readonly target = signal<PointerTarget<H> | undefined>(undefined);

  protected abstract targetAt(pointer: Pointer): PointerTarget<H>;

  get busy(): boolean {
    return this.state.value.name !== "idle";
  }

  get drag(): Drag | undefined {
    const state = this.state.value;
    return state.name === "dragging" ? state.drag : undefined;
  }

  down(pointer: Pointer): void {
    this.cancel();
    const target = this.targetAt(pointer);
    batch(() => {
      this.pointer.value = pointer;
      this.target.value = target;
      this.state.value = { name: "pointing", target, pressedAt: pointer };
    });
  }

  move(pointer: Pointer | undefined): void {
    batch(() => {
      this.pointer.value = pointer;
      const state = this.state.value;
      if (state.name === "idle" || !pointer) {
        this.updateHover();
      } else if (state.name === "dragging") {
        state.drag.move(pointer);
      } else if (state.target.drag && pixelsBetween(pointer, state.pressedAt) > dragThreshold) {
        const drag = state.target.drag();
        this.state.value = { name: "dragging", target: state.target, drag };
        drag.move(pointer);
      }
    });
  }

  up(): void {
    const state = this.state.value;
    batch(() => {
      this.state.value = idle;
      if (state.name === "pointing") {
        state.target.click?.();
      } else if (state.name === "dragging") {
        state.drag.finish();
      }
      this.updateHover();
    });
  }

  doubleClick(pointer: Pointer): void {
    batch(() => {
      this.targetAt(pointer).doubleClick?.();
      this.updateHover();
    });
  }

  /** Cancels the press in progress, and puts back whatever it moved. */
  cancel(): void {
    const { drag } = this;
    batch(() => {
      this.state.value = idle;
      drag?.cancel();
    });
  }

  /** Picks again what is under the pointer. */
  updateHover(): void {
    const pointer = this.pointer.value;
    if (!this.busy) {
      this.target.value = pointer && this.targetAt(pointer);
    }
  }
}
