import type { Vec3 } from "../document/records.generated";
import { gapSquared } from "../math/bounding-box";
import { changedIndices, itemAt } from "../math/list";
import { distance } from "../math/vec";
import type { Curve } from "./curve";
import { hullOf } from "./hull";
import { nearestPlace } from "./nearest-distance";
import type { Segment } from "./segment";

/** Where a target was last snapped to. */
interface Snap {
  segments: readonly Segment[];
  readonly segment: number;
  /** From the start of that. */
  readonly along: number;
  readonly position: Vec3;
  /** Squared. Rail that is further from the target than this cannot take it over. */
  readonly reach: number;
}

/** In centimetres. It is far more than the gap within which two places tie. */
const margin = 1;
/** After an edit of more segments than this, a search is quicker than a look at each. */
const maxChanged = 16;

const snaps = new WeakMap<Vec3, Snap>();
let lastEdit: { from: readonly Segment[]; to: readonly Segment[]; changed: number[] } | undefined;

/**
 * The same as `nearestDistance`, for a target that is snapped again after each edit of a curve, as a station is.
 * It searches only if the edit came near the target.
 */
export function snappedDistance(curve: Curve, target: Vec3): number {
  if (curve.segments.length === 0) {
    return 0;
  }
  const { segment, along } = snapOf(curve, target);
  return curve.normalize(curve.knotDistance(segment) + along);
}

/** The position of that distance. It needs no lookup, which on a long line would wait on memory for each station. */
export function snappedPosition(curve: Curve, target: Vec3): Vec3 {
  return curve.segments.length === 0 ? curve.positionAt(0) : snapOf(curve, target).position;
}

function snapOf(curve: Curve, target: Vec3): Snap {
  const { segments } = curve;
  const old = snaps.get(target);
  const snap = old && stillHolds(old, segments, target) ? old : search(curve, target);
  snap.segments = segments;
  return snap;
}

function search(curve: Curve, target: Vec3): Snap {
  const { segment, t } = nearestPlace(curve, target);
  const nearest = itemAt(curve.segments, segment);
  const gap = distance(nearest.positionAt(t), target);
  const along = nearest.distanceAt(t);
  const position = nearest.positionAt(nearest.parameterAt(along));
  const snap = { segment, along, position, segments: curve.segments, reach: (gap + margin) ** 2 };
  snaps.set(target, snap);
  return snap;
}

function stillHolds(snap: Snap, segments: readonly Segment[], target: Vec3): boolean {
  if (snap.segments === segments) {
    return true;
  }
  if (snap.segments.length !== segments.length) {
    return false;
  }
  const changed = changedSegments(snap.segments, segments);
  const isFar = (i: number) => i !== snap.segment && gapSquared(hullOf(itemAt(segments, i)), target) > snap.reach;
  return changed.length <= maxChanged && changed.every(isFar);
}

/** All the stations of a track ask this of the same two lists. */
function changedSegments(from: readonly Segment[], to: readonly Segment[]): readonly number[] {
  if (lastEdit?.from !== from || lastEdit.to !== to) {
    lastEdit = { from, to, changed: changedIndices(to, from) };
  }
  return lastEdit.changed;
}
