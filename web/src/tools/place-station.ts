import type { Vec3 } from "../document/records.generated";
import type { Editor } from "../editing/editor";
import { newStation } from "../editing/records";
import type { BakedTrack } from "../ride/track";
import { level } from "../view/guide";
import { pickRail } from "./pick-rail";
import type { Grab, Pointer, Tool } from "./tool";

export interface StationSite {
  readonly track: BakedTrack;
  readonly position: Vec3;
}

/** Places stations by hand, beside the nearest rail and at its height. */
export class PlaceStationTool implements Tool {
  readonly hint = "Click beside the rail to place a station · Esc to stop";

  constructor(private readonly editor: Editor) {}

  grab(pointer: Pointer): Grab {
    // A station that was just placed can be adjusted without changing tools.
    const usual = this.editor.tools.select.grab(pointer);
    if (usual.hit?.part === "station") {
      return usual;
    }
    const site = this.siteAt(pointer);
    return site ? { cursor: "crosshair", click: () => this.place(site) } : { cursor: "not-allowed" };
  }

  siteAt(pointer: Pointer): StationSite | undefined {
    const { line, camera, snapping } = this.editor;
    const rail = pickRail(line, camera, pointer, Number.POSITIVE_INFINITY);
    const position = rail && level(camera, rail.position)(pointer);
    return rail && position && { track: rail.track, position: snapping.onPlan(position, pointer) };
  }

  private place({ track, position }: StationSite): void {
    const { key, op } = newStation(this.editor.layout, track, position);
    this.editor.edit("Place station", [op]);
    this.editor.selection.set([key]);
  }
}
