import { withFields } from "../../core/document/defaults";
import type { Point, Track, Vec3 } from "../../core/document/records.generated";
import { clamp } from "../../core/math/clamp";
import { itemAt } from "../../core/math/list";
import { roundOffVector } from "../../core/math/rounding";
import { add, distance, dot, scale, sub, zero } from "../../core/math/vec";
import { naturalTangents } from "../../core/spline/natural";
import { chord, fixedTangents, hasSegment, localTangents, smooth, type Tangents, wrap } from "../../core/spline/shape";
import { inOrder } from "./point-order";
import type { Sketch } from "./sketch";

/** How far, in cm, a tangent may stray. The rail then strays by under a third of that. */
const tangentTolerance = 1e-3;

/** With tangents along its chord and up to this many times as long, a cubic never turns back (Fritsch and Carlson). */
const maxStraightTangent = 3;

/**
 * Gives a track the points of a sketch. A point keeps its proposed type if that
 * gives the rail the sketched shape, and becomes custom only if it does not.
 */
export function fitSketch(track: Track, sketch: Sketch): Track {
  const fitting = new Fitting(track, sketch);
  fitting.settle();
  return { ...track, points: inOrder(fitting.points, track.points) };
}

/** Whether a segment with this chord and these tangents is just the line between its ends. */
export function runsStraight(span: Vec3, leave: Vec3 | undefined, arrive: Vec3 | undefined): boolean {
  return leave !== undefined && arrive !== undefined && liesAlong(span, leave) && liesAlong(span, arrive);
}

function liesAlong(span: Vec3, tangent: Vec3): boolean {
  const squared = dot(span, span);
  const share = squared === 0 ? 0 : clamp(dot(tangent, span) / squared, 0, maxStraightTangent);
  return distance(tangent, scale(span, share)) <= tangentTolerance;
}

class Fitting {
  readonly points: Point[];
  /** Holds `points` itself, so it sees each one as it becomes custom. */
  private readonly shape: Track;
  private readonly madeCustom = new Set<number>();

  constructor(
    track: Track,
    private readonly sketch: Sketch,
  ) {
    this.points = sketch.map(({ point }) => point);
    this.shape = { ...track, points: this.points };
  }

  /** Repeats, since a linear point that becomes custom changes the rule of the next. */
  settle(): void {
    let changed = true;
    while (changed) {
      changed = this.makeMismatchesCustom((i) => this.tangentsGivenSketch(i));
      if (!changed && this.shape.smoothing === "natural") {
        const solved = naturalTangents(this.shape);
        changed = this.makeMismatchesCustom((i) => itemAt(solved, i));
      }
    }
  }

  private makeMismatchesCustom(tangentsOf: (i: number) => Tangents): boolean {
    const before = this.madeCustom.size;
    for (let i = 0; i < this.points.length; i++) {
      if (!this.madeCustom.has(i) && !this.matchesSketch(i, tangentsOf(i))) {
        this.makeCustom(i);
      }
    }
    return this.madeCustom.size > before;
  }

  /**
   * A point's tangents, supposing that its neighbours match the sketch. Under natural smoothing one mismatch
   * disturbs every free point, and this finds the point that causes it.
   */
  private tangentsGivenSketch(i: number): Tangents {
    const { shape, sketch } = this;
    if (shape.smoothing !== "natural" || fixedTangents(shape, i)) {
      return localTangents(shape, i);
    }

    // Each segment at the point adds 2·T + (its far tangent) = 3·(its chord).
    const sides = [
      { segment: i - 1, far: sketch[wrap(shape, i - 1)]?.leave },
      { segment: i, far: sketch[wrap(shape, i + 1)]?.arrive },
    ].filter(({ segment }) => hasSegment(shape, segment));

    let sum = zero;
    for (const { segment, far } of sides) {
      const span = chord(shape, segment);
      sum = add(sum, sub(scale(span, 3), far ?? span));
    }
    return smooth(scale(sum, 1 / (2 * sides.length)));
  }

  private matchesSketch(i: number, tangents: Tangents): boolean {
    const { point, arrive, leave } = itemAt(this.sketch, i);
    const wouldFlattenCurve = point.type === "linear" && leave && hasSegment(this.shape, i) && !this.isStraight(i);
    return (
      !wouldFlattenCurve &&
      this.isAcceptable(i - 1, tangents.arrive, arrive) &&
      this.isAcceptable(i, tangents.leave, leave)
    );
  }

  /** On a straight, the length of a tangent changes only the parameter, and not the rail. */
  private isAcceptable(segment: number, tangent: Vec3, wanted: Vec3 | undefined): boolean {
    if (!wanted || !hasSegment(this.shape, segment) || distance(tangent, wanted) <= tangentTolerance) {
      return true;
    }
    return this.isStraight(segment) && liesAlong(chord(this.shape, segment), tangent);
  }

  private isStraight(segment: number): boolean {
    const { leave } = itemAt(this.sketch, wrap(this.shape, segment));
    const { arrive } = itemAt(this.sketch, wrap(this.shape, segment + 1));
    return runsStraight(chord(this.shape, segment), leave, arrive);
  }

  private makeCustom(i: number): void {
    const { point, arrive, leave } = itemAt(this.sketch, i);
    this.madeCustom.add(i);
    this.points[i] = withFields("point", point, {
      type: "custom",
      arrive: roundOffVector(arrive ?? leave ?? zero),
      leave: roundOffVector(leave ?? arrive ?? zero),
      // The handle mode may no longer be true. When it is unset, it is inferred from the tangents.
      handles: null,
    });
  }
}
