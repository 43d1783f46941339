import type { Vec3 } from "../../core/document/records.generated";
import { type OrientedBox, orientedBoxOf } from "../../core/math/oriented-box";
import { basisOutOf } from "../../core/math/rotation";
import { zero } from "../../core/math/vec";
import type { Line } from "../../core/ride/line";
import type { CrateState } from "../../sync/messages.generated";
import { rounded, type SendAction } from "../net/motion-reporter";
import { boxShape } from "../physics/shapes";
import { raised } from "../physics/vectors";
import type { RiderPose } from "../rider/pose";
import { frameOf, inWorld } from "../world/live-wagon";
import type { World } from "../world/world";
import { carriedBy } from "./carry";
import { berthOf, Crate, type CratePlace } from "./crate";

/** Every crate of a playtest, and what this tab's rider does with them. */
export class Crates {
  private crates = new Map<string, Crate>();
  private checkedAgainst: Line | undefined;

  constructor(
    private readonly world: World,
    private readonly act: SendAction,
  ) {}

  get all(): Crate[] {
    return [...this.crates.values()].filter(({ record }) => record);
  }

  heldBy(rider: string | undefined): Crate | undefined {
    return this.all.find(({ state }) => state.holder !== undefined && state.holder === rider);
  }

  reset(states: readonly CrateState[]): void {
    this.crates = new Map(states.map((state) => [state.id, new Crate(state, this.world)]));
  }

  receive(state: CrateState): void {
    const known = this.crates.get(state.id);
    if (known) {
      known.receive(state);
    } else {
      this.crates.set(state.id, new Crate(state, this.world));
    }
    this.checkedAgainst = undefined;
  }

  rollBack(): void {
    for (const crate of this.crates.values()) {
      crate.rollBack();
    }
  }

  /** `now` is on the room's stopwatch. Nothing flies while some of the level has yet to load. */
  advance(now: number, isLevelReady: boolean): void {
    this.placeObstacles();
    for (const crate of isLevelReady ? this.all : []) {
      if (this.checkedAgainst !== this.world.line) {
        crate.disturb();
      }
      crate.advance(now, this.act);
    }
    this.checkedAgainst = isLevelReady ? this.world.line : undefined;
  }

  /** Gives the box of each crate in the world, including those that are carried. */
  boxes(poseOf: (rider: string) => RiderPose | undefined): OrientedBox[] {
    return this.all.flatMap(({ record, state, place }) => {
      const holder = state.holder ? poseOf(state.holder) : undefined;
      const shown = record && (holder ? carriedBy(holder, record.size, this.world) : place);
      return shown ? boxInWorld(shown, record.size) : [];
    });
  }

  take(crate: Crate, rider: string): void {
    crate.predict({ holder: rider, position: zero, yaw: 0 });
    this.act({ do: "take", crate: crate.state.id });
  }

  give(crate: Crate, to: string): void {
    crate.predict({ holder: to, position: zero, yaw: 0 });
    this.act({ do: "give", to });
  }

  release(crate: Crate, from: RiderPose, velocity: Vec3, now: number): void {
    const berth = berthOf(carriedBy(from, crate.record?.size ?? 0, this.world));
    const impulse = { velocity: rounded(velocity), at: now };
    crate.predict({ ...berth, impulse });
    this.act({ do: "release", berth, impulse });
  }

  private placeObstacles(): void {
    this.world.crates = this.all.flatMap(({ record, place, isAtRest }) =>
      record && place && isAtRest
        ? { shape: boxShape(boxOf(place, record.size)), wagon: place.wagon, crate: record.id }
        : [],
    );
  }
}

function boxOf({ position, yaw }: CratePlace, size: number): OrientedBox {
  return orientedBoxOf({ position: raised(position, -size / 2), size: [size, size, size], yaw });
}

function boxInWorld(place: CratePlace, size: number): OrientedBox {
  const box = boxOf(place, size);
  return { ...box, middle: inWorld(place), basis: basisOutOf(box.basis, frameOf(place.wagon).basis) };
}
