// Code generated from the Go types by `make generate`. DO NOT EDIT.

import type { Vec3 } from "../document/records.generated";

export interface Stand {
  readonly head: number;
  readonly direction: 1 | -1;
  readonly station?: string;
  readonly since: number;
  readonly atStart?: boolean;
}

export interface Phase {
  readonly length: number;
  readonly from: number;
  readonly to: number;
  readonly exponent: number;
}

export interface Leg {
  readonly to: string;
  readonly direction: 1 | -1;
  readonly from: number;
  readonly length: number;
  readonly depart: number;
  readonly arrive: number;
  readonly phases: readonly Phase[];
}

export interface Journey {
  readonly stand: Stand;
  readonly legs?: readonly Leg[];
}

export interface State {
  readonly head: number;
  readonly speed: number;
  readonly direction: 1 | -1;
}

export interface Pose {
  readonly position: Vec3;
  readonly forward: Vec3;
  readonly yaw: number;
  readonly roll: number;
}
