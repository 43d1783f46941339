export interface Span {
  readonly min: number;
  readonly max: number;
}
