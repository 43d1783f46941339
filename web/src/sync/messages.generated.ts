// Code generated from the Go types by `make generate`. DO NOT EDIT.

import type { Layout } from "../document/records.generated";
import type { Journey, Leg, Pose } from "../ride/journey.generated";

export interface Clock {
  readonly epoch: number;
  readonly playing: boolean;
  readonly time: number;
  readonly at: number;
}

export interface Steps {
  readonly undo?: string;
  readonly redo?: string;
}

export interface Snapshot {
  readonly revision: number;
  readonly layout: Layout;
  readonly clock: Clock;
  readonly journeys: Readonly<Record<string, Journey>>;
  readonly seq: number;
  readonly steps: Steps;
}

export interface Diff {
  readonly kind: string;
  readonly track?: string;
  readonly id?: string;
  readonly before?: Readonly<Record<string, unknown>>;
  readonly after?: Readonly<Record<string, unknown>>;
}

export interface Changed {
  readonly revision: number;
  readonly author: string;
  readonly client?: string;
  readonly seq?: number;
  readonly gesture?: string;
  readonly label: string;
  readonly action?: string;
  readonly diffs: readonly Diff[];
  readonly journeys?: Readonly<Record<string, Journey>>;
  readonly steps: Steps;
}

export interface Key {
  readonly kind: string;
  readonly track?: string;
  readonly id?: string;
}

export interface Ack {
  readonly seq?: number;
  readonly revision: number;
  readonly created: readonly Key[];
  readonly message?: string;
  readonly warnings?: readonly string[];
  readonly wagons?: readonly Pose[];
}

export interface Fault {
  readonly code: string;
  readonly message: string;
}

export interface Refusal {
  readonly seq?: number;
  readonly error: Fault;
}

export interface ClockSet {
  readonly clock: Clock;
  readonly journeys?: Readonly<Record<string, Journey>>;
}

export interface LegPlanned {
  readonly train: string;
  readonly leg: Leg;
}

export interface WagonsRefreshed {
  readonly train: string;
  readonly journey: Journey;
  readonly wagons: readonly Pose[];
}

export interface TrainFrame {
  readonly id: string;
  readonly head: number;
  readonly speed: number;
  readonly direction: 1 | -1;
  readonly wagons: readonly Pose[];
}

export interface Frame {
  readonly time: number;
  readonly trains: readonly TrainFrame[];
}

export interface Pong {
  readonly sent: number;
  readonly at: number;
}

export type ServerMessage =
  | ({ readonly type: "snapshot" } & Snapshot)
  | ({ readonly type: "change" } & Changed)
  | ({ readonly type: "ack" } & Ack)
  | ({ readonly type: "error" } & Refusal)
  | ({ readonly type: "clock" } & ClockSet)
  | ({ readonly type: "leg" } & LegPlanned)
  | ({ readonly type: "wagons" } & WagonsRefreshed)
  | ({ readonly type: "frame" } & Frame)
  | ({ readonly type: "pong" } & Pong);
