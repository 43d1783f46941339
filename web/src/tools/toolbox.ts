import { batch, signal } from "@preact/signals";
import type { Editor } from "../editing/editor";
import { pixelsBetween } from "../view/camera";
import { DrawTool } from "./draw";
import { PlaceStationTool } from "./place-station";
import { SelectTool } from "./select";
import type { Drag, Grab, Pointer, Tool } from "./tool";

export type ToolName = "move" | "draw" | "station";

type State =
  | { readonly name: "idle" }
  | { readonly name: "pointing"; readonly grab: Grab; readonly pressedAt: Pointer }
  | { readonly name: "dragging"; readonly grab: Grab; readonly drag: Drag };

/** How far, in pixels, a press may wander and still be a click. */
const clickSlack = 4;

const idle: State = { name: "idle" };

/** Turns the primary button's events into the current tool's clicks and drags. */
export class Toolbox {
  readonly current = signal<ToolName>("move");
  readonly state = signal<State>(idle);
  /** Where the pointer is, while it is over the viewport. */
  readonly pointer = signal<Pointer | undefined>(undefined);
  /** What is held, or else what a press would take hold of. */
  readonly grab = signal<Grab | undefined>(undefined);

  readonly select: SelectTool;
  readonly draw: DrawTool;
  readonly station: PlaceStationTool;

  constructor(private readonly editor: Editor) {
    this.select = new SelectTool(editor);
    this.draw = new DrawTool(editor);
    this.station = new PlaceStationTool(editor);
  }

  get tool(): Tool {
    return { move: this.select, draw: this.draw, station: this.station }[this.current.value];
  }

  get busy(): boolean {
    return this.state.value.name !== "idle";
  }

  use(name: ToolName): void {
    batch(() => {
      this.cancel();
      this.tool.leave?.();
      this.current.value = name;
      this.tool.enter?.();
      this.look();
    });
  }

  down(pointer: Pointer): void {
    this.cancel();
    const grab = this.tool.grab(pointer);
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
      this.tool.grab(pointer).doubleClick?.();
      this.look();
    });
  }

  /** Gives up the press in progress, and puts back whatever it moved. */
  cancel(): void {
    const state = this.state.value;
    batch(() => {
      this.state.value = idle;
      if (state.name === "dragging") {
        state.drag.cancel();
      }
    });
  }

  /** Backs out by one step: the drag, then the tool, then the selection. */
  escape(): void {
    if (this.busy) {
      this.cancel();
    } else if (this.current.value !== "move") {
      this.use("move");
    } else {
      this.editor.selection.set([]);
    }
    this.look();
  }

  /** Finds afresh what is under the pointer. */
  look(): void {
    const pointer = this.pointer.value;
    if (!this.busy) {
      this.grab.value = pointer && this.tool.grab(pointer);
    }
  }
}
