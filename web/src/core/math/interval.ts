export interface Interval {
  readonly min: number;
  readonly max: number;
}
