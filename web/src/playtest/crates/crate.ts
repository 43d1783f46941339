import type { Crate as CrateRecord } from "../../core/document/records.generated";
import { distance, zero } from "../../core/math/vec";
import type { Berth, CrateState } from "../../sync/messages.generated";
import type { Act } from "../net/reporter";
import { rounded } from "../net/reporter";
import { raised } from "../physics/vectors";
import type { Place } from "../world/car";
import type { World } from "../world/world";
import { Flight } from "./flight";

export interface Resting extends Place {
  readonly yaw: number;
}

/** A crate that sinks by less than this, in centimetres, was resting all along. */
const stillness = 1;

/** One crate in this tab: what the server says of it, what this tab expects it to say, and the flight that follows. */
export class Crate {
  /** What is shown: the server's state, or what this tab's own latest action will make of it. */
  state: CrateState;
  private confirmed: CrateState;
  private expected: CrateState[] = [];

  private flight: Flight | undefined;
  /** The state has yet to be turned into a flight. That waits until there is a body for it, and a level to hit. */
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
  get place(): Resting | undefined {
    const { holder, base, position, yaw } = this.state;
    const car = this.world.car(base);
    if (holder || (base && !car) || this.flight?.end === "lost") {
      return undefined;
    }
    return this.flight ?? { car, position, yaw };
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
    const next = this.expected.shift();
    if (!next || next.holder !== state.holder || next.impulse?.at !== state.impulse?.at) {
      this.giveUpExpecting();
    }
  }

  /** Shows the outcome of this tab's own action without waiting for the server. */
  expect(change: Omit<CrateState, "id" | "turn">): void {
    this.show({ ...change, id: this.state.id, turn: this.state.turn });
    this.expected.push(this.state);
  }

  /** The server refused an action. */
  takeBack(): void {
    if (this.expected.length > 0) {
      this.giveUpExpecting();
    }
  }

  /** What it rests on may have gone. */
  disturb(): void {
    if (!this.state.impulse && this.flight?.end && this.isWhereItWas(this.flight)) {
      this.show(this.state);
    }
  }

  advance(now: number, act: Act): void {
    const { record, place, state } = this;
    if (this.isPending && record && place) {
      this.isPending = false;
      const start = { car: place.car, position: place.position, velocity: state.impulse?.velocity ?? zero };
      this.flight = new Flight(start, place.yaw, state.impulse?.at ?? now, record, this.world);
    }
    this.flight?.advanceTo(now);

    if (this.flight?.end && record && !this.isReported && this.expected.length === 0) {
      this.isReported = true;
      this.report(this.flight, record, act);
    }
  }

  /** Every tab reports where a flight ended, and the server takes the first. */
  private report(flight: Flight, record: CrateRecord, act: Act): void {
    const { id, turn, impulse, base, position } = this.confirmed;
    const home = raised(record.position, record.size / 2);

    // One that falls for ever from its own place would only be put back there.
    const isLostFromHome = flight.end === "lost" && !base && distance(position, home) < stillness;
    if (impulse || !(isLostFromHome || this.isWhereItWas(flight))) {
      act({ do: "settle", crate: id, turn, berth: flight.end === "rested" ? berthOf(flight) : undefined });
    }
  }

  private isWhereItWas(flight: Flight): boolean {
    return flight.car === this.world.car(this.state.base) && distance(flight.position, this.state.position) < stillness;
  }

  private giveUpExpecting(): void {
    this.expected = [];
    this.show(this.confirmed);
  }

  private show(state: CrateState): void {
    this.state = state;
    this.flight = undefined;
    this.isPending = true;
    this.isReported = false;
  }
}

export function berthOf({ car, position, yaw }: Resting): Berth {
  return { base: car?.base, position: rounded(position), yaw };
}
