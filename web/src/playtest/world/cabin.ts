import type { Vec3, Wagon } from "../../core/document/records.generated";
import type { OrientedBox } from "../../core/math/oriented-box";
import { worldBasis } from "../../core/math/rotation";
import { lerp, sub } from "../../core/math/vec";
import { referenceWidth } from "../../editor/level/dimensions.generated";
import { metresPerUnit } from "../../render/scene/scene-space";
import { doorsOf, type Ends } from "../../render/scene/wagon-outline";
import { leverHeightShare } from "./limits.generated";

/** −1 for a wagon's left, and 1 for its right. */
export type Side = -1 | 1;
export const sides: readonly Side[] = [-1, 1];

/** A stretch along a wagon. */
export type Span = readonly [from: number, to: number];

/** A wagon's collision boxes, in centimetres along its forward, right and up axes. */
export interface Cabin {
  /** One box for the whole wagon, which is used from outside while its doors are shut. */
  readonly whole: OrientedBox;
  /** Its floor, roof and ends. */
  readonly shell: readonly OrientedBox[];
  readonly benches: readonly OrientedBox[];
  readonly pedestal: OrientedBox;
  readonly doors: readonly Span[];
  wall(side: Side, isOpen: boolean): OrientedBox[];
}

/** As shares of a wagon's height. */
export const ceilingShare = 0.9;
const lintelShare = 0.81;

// In centimetres, for a wagon of the usual size. A smaller one takes them in proportion.
const wallThickness = 10;
const floorThickness = 10;
const cabDepth = 110;
const benchDepth = 45;
const benchSetback = 25;
const pedestalWidth = 22;

export function cabinOf(wagon: Wagon, ends: Ends): Cabin {
  const [x, y, height] = [wagon.length / 2, wagon.width / 2, wagon.height];
  const sizeScale = Math.min(wagon.width / referenceWidth, wagon.length / (2 * referenceWidth), 1);
  const inner = y - wallThickness * sizeScale;
  const endOf = (isCab: boolean) => x - (isCab ? cabDepth : 2 * wallThickness) * sizeScale;
  const [back, front] = [-endOf(ends.cabBehind), endOf(ends.cabAhead)];

  const inMetres = doorsOf(wagon.length * metresPerUnit, wagon.width * metresPerUnit, ends);
  const doors = inMetres.map(([from, to]): Span => [from / metresPerUnit, to / metresPerUnit]);
  const besideDoors = spansBetween(doors, [back, front]);

  // The middle is kept clear, for the way round the lever.
  const seats = besideDoors
    .map(([from, to]): Span => [from + benchSetback, to - benchSetback])
    .filter(([from, to]) => to - from > 2 * benchDepth && from * to > 0);
  const half = (pedestalWidth * sizeScale) / 2;

  return {
    whole: boxBetween([-x, -y, -floorThickness], [x, y, height]),
    shell: [
      boxBetween([-x, -y, -floorThickness], [x, y, 0]),
      boxBetween([-x, -y, ceilingShare * height], [x, y, height]),
      boxBetween([-x, -y, 0], [back, y, height]),
      boxBetween([front, -y, 0], [x, y, height]),
    ],
    benches: sides.flatMap((side) =>
      seats.map(([from, to]) =>
        boxBetween([from, side * (inner - benchDepth * sizeScale), 0], [to, side * inner, 0.16 * height]),
      ),
    ),
    pedestal: boxBetween([-half, -half, 0], [half, half, leverOf(wagon)[2]]),
    doors,
    wall: (side, isOpen) => {
      const panel = ([from, to]: Span, bottom = 0) => boxBetween([from, side * inner, bottom], [to, side * y, height]);
      const whole: Span = [-x, x];
      return isOpen ? [panel(whole, lintelShare * height), ...besideDoors.map((span) => panel(span))] : [panel(whole)];
    },
  };
}

/** The lever's pivot. */
export function leverOf({ height }: Wagon): Vec3 {
  return [0, 0, height * leverHeightShare];
}

function spansBetween(doors: readonly Span[], [start, end]: Span): Span[] {
  const starts = [start, ...doors.map(([, to]) => to)];
  return starts.map((from, i) => [from, doors[i]?.[0] ?? end]);
}

function boxBetween(corner: Vec3, opposite: Vec3): OrientedBox {
  const [x, y, z] = sub(opposite, corner);
  return { middle: lerp(corner, opposite, 0.5), basis: worldBasis, size: [Math.abs(x), Math.abs(y), Math.abs(z)] };
}
