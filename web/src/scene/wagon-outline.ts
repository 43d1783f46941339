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

// In metres.
const doorWidth = 1.5;
const doorFrame = 0.2;
const pillar = 0.12;
const paneWidth = 1.5;

const arcSteps = 6;
const mostPanes = 12;

/** The body's outline, anticlockwise from above: a side, an end, and the same again turned half round. */
export function outlineOf(length: number, width: number, { cabAhead, cabBehind }: Ends): OutlineCorner[] {
  const turnedRound = ({ x, z, nx, nz, ...rest }: OutlineCorner) => ({ ...rest, x: -x, z: -z, nx: -nx, nz: -nz });
  const first = halfOutline(length, width, cabAhead, cabBehind);
  return [...first, ...halfOutline(length, width, cabBehind, cabAhead).map(turnedRound)];
}

/** The side at +z and the end at +x. */
function halfOutline(length: number, width: number, cab: boolean, otherCab: boolean): OutlineCorner[] {
  const depthOf = (isCab: boolean) => Math.min(isCab ? width * 0.55 : 0.3, length / 4);
  const depth = depthOf(cab);
  const radius = Math.min(cab ? width * 0.42 : 0.3, width / 2);
  const sideEnd = length / 2 - depth;

  const side = sidePanels(-length / 2 + depthOf(otherCab), sideEnd, length);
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
function sidePanels(from: number, to: number, length: number): [number, Panel][] {
  const doors = length > 7 ? [-0.22 * length, 0.22 * length] : [0];
  const panels: [number, Panel][] = [];

  let x = from;
  for (const middle of doors.filter((door) => door - doorWidth / 2 > from && door + doorWidth / 2 < to)) {
    const start = middle - doorWidth / 2;
    panels.push(...windows(x, start));
    for (const leaf of [start, middle]) {
      panels.push(
        [leaf, "door"],
        [leaf + doorFrame * 0.6, "door-glass"],
        [leaf + doorWidth / 2 - doorFrame * 0.6, "door"],
      );
    }
    x = start + doorWidth;
  }
  return [...panels, ...windows(x, to)];
}

function windows(from: number, to: number): [number, Panel][] {
  const room = to - from - pillar;
  const panes = room < 4 * pillar ? 0 : Math.min(Math.max(Math.round(room / paneWidth), 1), mostPanes);
  const panels: [number, Panel][] = [[from, "wall"]];
  for (let pane = 0; pane < panes; pane++) {
    const start = from + (pane * room) / panes;
    panels.push([start + pillar, "window"], [start + room / panes, "wall"]);
  }
  return panels;
}
