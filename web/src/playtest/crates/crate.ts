import type { Crate as CrateRecord } from "../../core/document/records.generated";
import { distance, zero } from "../../core/math/vec";
import type { Berth, CrateState } from "../../sync/messages.generated";
import type { SendAction } from "../net/motion-reporter";
import { rounded } from "../net/motion-reporter";
import { raised } from "../physics/vectors";
import type { Place } from "../world/live-wagon";
import type { World } from "../world/world";
import { CrateFlight } from "./flight";

export interface CratePlace extends Place {
  readonly yaw: number;
}

/** A crate that sinks by less than this, in centimetres, was resting all along. */
const restTolerance = 1;

/** One crate in this tab: the server's state, this tab's prediction of it, and its flight. */
export class Crate {
  /** What is shown: the server's state, or what this tab's own latest action will make of it. */
  state: CrateState;
  private confirmed: CrateState;
  private predicted: CrateState[] = [];

  private flight: CrateFlight | undefined;
  /** The flight has not started yet. It waits for the crate's record and for the level to load. */
  private isPending = true;
  private isReported = false;

  constructor(
    state: CrateState,
    private readonly world: World,
  ) {
    this.state = state;
    this.confirmed = state;
  }

  get record(): CrateRecord | undefined {
    return this.world.line.layout.crates.find(({ id }) => id === this.state.id);
  }

  /** Where it is, unless it is held, lost, or in a wagon that this tab does not have. */
  get place(): CratePlace | undefined {
    const { holder, base, position, yaw } = this.state;
    const wagon = this.world.wagon(base);
    if (holder || (base && !wagon) || this.flight?.end === "lost") {
      return undefined;
    }
    return this.flight ?? { wagon, position, yaw };
  }

  /** Whether it can be stood on and picked up. */
  get isAtRest(): boolean {
    const hasMoved = this.flight !== undefined && !this.isWhereItWas(this.flight);
    return !this.state.holder && (this.flight?.end === "rested" || (!this.state.impulse && !hasMoved));
  }

  /** A state that comes twice is taken once, so an impulse is never applied again. */
  receive(state: CrateState): void {
    if (state.turn <= this.confirmed.turn) {
      return;
    }
    this.confirmed = state;
    const next = this.predicted.shift();
    if (!next || next.holder !== state.holder || next.impulse?.at !== state.impulse?.at) {
      this.dropPredictions();
    }
  }

  /** Shows the outcome of this tab's own action without waiting for the server. */
  predict(change: Omit<CrateState, "id" | "turn">): void {
    this.show({ ...change, id: this.state.id, turn: this.state.turn });
    this.predicted.push(this.state);
  }

  /** The server refused an action. */
  rollBack(): void {
    if (this.predicted.length > 0) {
      this.dropPredictions();
    }
  }

  /** Simulates a resting crate again, because what it rests on may have gone. */
  disturb(): void {
    if (!this.state.impulse && this.flight?.end && this.isWhereItWas(this.flight)) {
      this.show(this.state);
    }
  }

  advance(now: number, act: SendAction): void {
    const { record, place, state } = this;
    if (this.isPending && record && place) {
      this.isPending = false;
      const start = { wagon: place.wagon, position: place.position, velocity: state.impulse?.velocity ?? zero };
      this.flight = new CrateFlight(start, place.yaw, state.impulse?.at ?? now, record, this.world);
    }
    this.flight?.advanceTo(now);

    if (this.flight?.end && record && !this.isReported && this.predicted.length === 0) {
      this.isReported = true;
      this.report(this.flight, record, act);
    }
  }

  /** Every tab reports where a flight ended, and the server takes the first. */
  private report(flight: CrateFlight, record: CrateRecord, act: SendAction): void {
    const { id, turn, impulse, base, position } = this.confirmed;
    const home = raised(record.position, record.size / 2);

    // One that falls for ever from its own place would only be put back there.
    const isLostFromHome = flight.end === "lost" && !base && distance(position, home) < restTolerance;
    if (impulse || !(isLostFromHome || this.isWhereItWas(flight))) {
      act({ do: "settle", crate: id, turn, berth: flight.end === "rested" ? berthOf(flight) : undefined });
    }
  }

  private isWhereItWas({ wagon, position }: CrateFlight): boolean {
    return wagon === this.world.wagon(this.state.base) && distance(position, this.state.position) < restTolerance;
  }

  private dropPredictions(): void {
    this.predicted = [];
    this.show(this.confirmed);
  }

  private show(state: CrateState): void {
    this.state = state;
    this.flight = undefined;
    this.isPending = true;
    this.isReported = false;
  }
}

export function berthOf({ wagon, position, yaw }: CratePlace): Berth {
  return { base: wagon?.base, position: rounded(position), yaw };
}
