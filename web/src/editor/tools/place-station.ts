import { newStation, type StationSite, sideOfRail } from "../edits/new-records";
import { level } from "../picking/drag-constraints";
import { pickRail, railReach } from "../picking/pick-rail";
import { passesNear } from "../shaping/rail-passes";
import type { Editor } from "../state/editor";
import { settled } from "./rail-slider";
import type { Grab, Pointer, Tool } from "./tool";

/** Places stations by hand: on the rail that is clicked, or beside the nearest rail and at its height. */
export class PlaceStationTool implements Tool {
  readonly hint = "Click the rail, or beside it, to place a station · Esc to stop";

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
    const pointedAt = rail && level(camera, rail.position)(pointer);
    if (!rail || !pointedAt) {
      return undefined;
    }

    const { track } = rail;
    const { curve } = track;
    if (rail.gap > railReach && !rail.isUnderPointer) {
      const position = snapping.onPlan(pointedAt, pointer);
      const distance = curve.nearest(position);
      return { track, position, distance, side: sideOfRail(curve, distance, position), isPinned: false };
    }

    // At a crossing or in a helix, a position alone would let a later edit take it to another pass.
    const distance = curve.normalize(settled(this.editor, curve, rail.distance, pointer));
    const position = curve.positionAt(distance);
    const isPinned = passesNear(track, position).length > 1;
    return { track, position, distance, side: sideOfRail(curve, distance, pointedAt), isPinned };
  }

  private place(site: StationSite): void {
    const { key, op } = newStation(this.editor.layout, site);
    const message = site.isPinned ? "Pinned it to this pass, since the rail comes by here more than once" : "";
    this.editor.carryOut("Place station", { ops: [op], select: [key], message });
  }
}
