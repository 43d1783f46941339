import { bucketsPerSegment, seamTolerance } from "./constants.generated";
import type { Segment } from "./segment";

/**
 * Finds the segment at a distance. Evenly spaced buckets narrow the search to
 * the few segments that touch one, so its cost does not grow with the curve.
 */
export class SegmentLookup {
  readonly length: number;
  /** The distance of each segment's start, then the length. */
  private readonly starts: Float64Array;
  /** The last segment that starts before each bucket. */
  private readonly buckets: Int32Array;
  /** 1 / a bucket's length. */
  private readonly perBucket: number;

  constructor(segments: readonly Segment[]) {
    this.starts = new Float64Array(segments.length + 1);
    segments.forEach((segment, i) => {
      this.starts[i + 1] = this.startOf(i) + segment.length;
    });
    this.length = this.startOf(segments.length);

    const count = segments.length * bucketsPerSegment;
    this.perBucket = this.length > seamTolerance ? count / this.length : 0;
    this.buckets = new Int32Array(count + 2);
    let bucket = 0;
    for (let i = 0; i < segments.length; i++) {
      for (const last = this.bucketAt(this.startOf(i + 1)); bucket <= last; bucket++) {
        this.buckets[bucket] = i;
      }
    }
    this.buckets.fill(segments.length - 1, bucket);
  }

  startOf(segment: number): number {
    return this.starts[segment] ?? 0;
  }

  /** The last segment that starts at or before a distance in [0, length]. */
  segmentAt(distance: number): number {
    const bucket = this.bucketAt(distance);
    let low = this.buckets[bucket] ?? 0;
    let high = this.buckets[bucket + 1] ?? 0;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.startOf(middle) <= distance) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  private bucketAt(distance: number): number {
    return (distance * this.perBucket) | 0;
  }
}
