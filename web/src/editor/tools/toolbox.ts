import { batch, signal } from "@preact/signals";
import type { Hit } from "../picking/pick";
import type { Editor } from "../state/editor";
import { DrawTool } from "./draw-track";
import { MeasureTool } from "./measure";
import { PlaceBlockTool } from "./place-block";
import { PlaceCrateTool } from "./place-crate";
import { PlaceMarkerTool } from "./place-marker";
import { PlaceNoteTool } from "./place-note";
import { PlaceStationTool } from "./place-station";
import { PlaceZoneTool } from "./place-zone";
import { Hand } from "./pointer-state";
import { SelectTool } from "./select";
import { Shaper } from "./shape-form";
import type { Grab, Pointer, Tool } from "./tool";

export type ToolName =
  "move" | "rotate" | "scale" | "draw" | "station" | "zone" | "marker" | "block" | "crate" | "note" | "measure";

/** The viewport's tools, and the hand that holds the current one. */
export class Toolbox extends Hand<Hit> {
  readonly current = signal<ToolName>("move");

  readonly select: SelectTool;
  readonly draw: DrawTool;
  readonly station: PlaceStationTool;
  readonly zone: PlaceZoneTool;
  readonly marker: PlaceMarkerTool;
  readonly block: PlaceBlockTool;
  readonly crate: PlaceCrateTool;
  readonly note: PlaceNoteTool;
  readonly measure: MeasureTool;
  readonly shaper: Shaper;
  /** The hands on the panels' graphs, whose drags are given up along with the viewport's. */
  readonly otherHands = new Set<Hand<unknown>>();

  /** How many presses the current tool has had. */
  private presses = 0;

  constructor(private readonly editor: Editor) {
    super();
    this.select = new SelectTool(editor);
    this.draw = new DrawTool(editor);
    this.station = new PlaceStationTool(editor);
    this.zone = new PlaceZoneTool(editor);
    this.marker = new PlaceMarkerTool(editor);
    this.block = new PlaceBlockTool(editor);
    this.crate = new PlaceCrateTool(editor);
    this.note = new PlaceNoteTool(editor);
    this.measure = new MeasureTool(editor);
    this.shaper = new Shaper(editor);
    // Someone else's edit can move things under a pointer that stays still.
    editor.replica.line.subscribe(() => this.look());
  }

  get tool(): Tool {
    const name = this.current.value;
    return name === "move" || name === "rotate" || name === "scale" ? this.select : this[name];
  }

  use(name: ToolName): void {
    batch(() => {
      this.cancel();
      this.tool.leave?.();
      this.editor.cameras.use("free");
      this.current.value = name;
      this.presses = 0;
      this.tool.enter?.();
      if (this.tool !== this.select) {
        this.shaper.close();
      }
      this.look();
    });
  }

  override down(pointer: Pointer): void {
    this.presses += 1;
    super.down(pointer);
  }

  /** A double click that ended one tool, as it ends drawing, means nothing to the next. */
  override doubleClick(pointer: Pointer): void {
    if (this.presses >= 2) {
      super.doubleClick(pointer);
    }
  }

  override cancel(): void {
    super.cancel();
    for (const hand of this.otherHands) {
      hand.cancel();
    }
  }

  /** Backs out of one thing: the one that is the most passing. */
  escape(): void {
    const { cameras, selection, following, history, findings, review } = this.editor;
    if ([this, ...this.otherHands].some(({ busy }) => busy)) {
      this.cancel();
    } else if (cameras.riding || following.leader.value) {
      cameras.use("free");
    } else if (this.shaper.form.value) {
      this.shaper.close();
    } else if (this.tool !== this.select) {
      this.use("move");
    } else if (history.shown.value) {
      history.leave();
    } else if (findings.open.value) {
      findings.choose(undefined);
    } else if (selection.active) {
      selection.set([]);
    } else {
      review.playback.leave();
    }
    this.look();
  }

  protected grabAt(pointer: Pointer): Grab {
    return this.editor.cameras.riding ? { cursor: "default" } : this.tool.grab(pointer);
  }
}
