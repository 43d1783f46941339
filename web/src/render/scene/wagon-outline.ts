import type { Wagon } from "../../core/document/records.generated";
import { itemAt } from "../../core/math/list";

/** What a strip of a wagon's wall is, from floor to roof. */
export type Panel = "wall" | "window" | "door" | "door-glass" | "windscreen";

/** A corner of the body seen from above, in metres. */
export interface OutlineCorner {
  readonly x: number;
  readonly z: number;
  /** The outward normal. */
  readonly nx: number;
  readonly nz: number;
  /** How much of a cab's rake it takes, from 0 on the side to 1 on the nose. */
  readonly nose: number;
  /** The panel from here to the next corner. */
  readonly panel: Panel;
}

export interface Ends {
  readonly cabAhead: boolean;
  readonly cabBehind: boolean;
}

/** A cab faces the nearer end of the train. Unless it says otherwise, a wagon at an end is one. */
export function endsOf(wagons: readonly Wagon[], index: number): Ends {
  const last = wagons.length - 1;
  switch (itemAt(wagons, index).mesh) {
    case "coach":
      return { cabAhead: false, cabBehind: false };
    case "cab":
      return { cabAhead: index <= last / 2, cabBehind: index >= last / 2 };
    case "ground":
      return { cabAhead: true, cabBehind: true };
    default:
      return { cabAhead: index === 0, cabBehind: index === last };
  }
}

// In metres.
const doorWidth = 1.5;
const pillar = 0.12;
const paneWidth = 1.5;

const doorFrameShare = 0.16;
const arcSteps = 6;
const maxPanes = 12;

/** The body's outline, anticlockwise from above: a side, an end, and the same again turned half round. */
export function outlineOf(length: number, width: number, { cabAhead, cabBehind }: Ends): OutlineCorner[] {
  const turnedRound = ({ x, z, nx, nz, ...rest }: OutlineCorner) => ({ ...rest, x: -x, z: -z, nx: -nx, nz: -nz });
  const first = halfOutline(length, width, cabAhead, cabBehind);
  return [...first, ...halfOutline(length, width, cabBehind, cabAhead).map(turnedRound)];
}

/** Where each door of a side starts and ends. A wagon that is too short for two has one. */
export function doorsOf(length: number, width: number, ends: Ends): [from: number, to: number][] {
  const [start, end] = sideOf(length, width, ends);
  const fitting = (length > 7 ? [-0.22 * length, 0.22 * length] : [0])
    .map((middle): [number, number] => [middle - doorWidth / 2, middle + doorWidth / 2])
    .filter(([from, to]) => from > start && to < end);
  if (fitting.length > 0) {
    return fitting;
  }
  const [middle, half] = [(start + end) / 2, Math.min(doorWidth / 2, 0.4 * (end - start))];
  return [[middle - half, middle + half]];
}

/** Where a side is straight, between the rounded ends. */
function sideOf(length: number, width: number, { cabAhead, cabBehind }: Ends): [start: number, end: number] {
  const depthOf = (isCab: boolean) => Math.min(isCab ? width * 0.55 : 0.3, length / 4);
  return [-length / 2 + depthOf(cabBehind), length / 2 - depthOf(cabAhead)];
}

/** The side at +z and the end at +x. */
function halfOutline(length: number, width: number, cab: boolean, otherCab: boolean): OutlineCorner[] {
  const ends = { cabAhead: cab, cabBehind: otherCab };
  const [sideStart, sideEnd] = sideOf(length, width, ends);
  const depth = length / 2 - sideEnd;
  const radius = Math.min(cab ? width * 0.42 : 0.3, width / 2);

  const side = sidePanels(sideStart, sideEnd, doorsOf(length, width, ends));
  const corners = side.map(([x, panel]): OutlineCorner => ({ x, z: width / 2, nx: 0, nz: 1, nose: 0, panel }));

  // Two quarter ellipses, with the flat of the end between them. The last corner belongs to the next side.
  for (let step = 0; step <= 2 * arcSteps; step++) {
    const isFirstArc = step <= arcSteps;
    const angle = ((isFirstArc ? step : step - 1) / arcSteps) * (Math.PI / 2);
    const [nx, nz] = [Math.sin(angle), Math.cos(angle)];
    const z = (isFirstArc ? 1 : -1) * (width / 2 - radius) + radius * nz;
    const panel = cab ? "windscreen" : step === arcSteps ? "window" : "wall";
    corners.push({ x: sideEnd + depth * nx, z, nx, nz, nose: cab ? nx : 0, panel });
  }
  return corners;
}

/** Where each panel of a side starts: doors, with windows between them. */
function sidePanels(from: number, to: number, doors: readonly [number, number][]): [number, Panel][] {
  const panels: [number, Panel][] = [];

  let x = from;
  for (const [start, end] of doors) {
    const leafWidth = (end - start) / 2;
    const frame = leafWidth * doorFrameShare;
    panels.push(...windows(x, start));
    for (const leaf of [start, start + leafWidth]) {
      panels.push([leaf, "door"], [leaf + frame, "door-glass"], [leaf + leafWidth - frame, "door"]);
    }
    x = end;
  }
  return [...panels, ...windows(x, to)];
}

function windows(from: number, to: number): [number, Panel][] {
  const room = to - from - pillar;
  const panes = room < 4 * pillar ? 0 : Math.min(Math.max(Math.round(room / paneWidth), 1), maxPanes);
  const panels: [number, Panel][] = [[from, "wall"]];
  for (let pane = 0; pane < panes; pane++) {
    const start = from + (pane * room) / panes;
    panels.push([start + pillar, "window"], [start + room / panes, "wall"]);
  }
  return panels;
}
