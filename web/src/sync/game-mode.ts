import { signal } from "@preact/signals";
import { clamp } from "../core/math/clamp";
import { legAt } from "../core/ride/journey";
import type { Leg } from "../core/ride/journey.generated";
import { progressAt, speedAfter } from "../core/ride/leg";
import type { Direction } from "../core/ride/train";
import { type Dial, Link } from "./connection";
import type { LiveTrain } from "./live-trains";
import type { Frame } from "./messages.generated";
import type { Replica } from "./replica";

/** What a game's client knows of a train. */
interface Ghost {
  /** The server's head as it last arrived, and the ride time that it is from. */
  replicated: number;
  time: number;
  moving: boolean;
  direction: Direction;
  leg: Leg | undefined;
  predicted: number;
}

/** A head this many centimetres from its mark is there. */
const arrivalSlack = 1;

/**
 * Shows the trains as a game with no shared clock does. The server's head is replicated a few times a second.
 * The client steps a head of its own along the leg's speeds, and eases it towards the replicated one, or snaps to that.
 */
export class GameMode {
  /** How often a head has snapped. */
  readonly snaps = signal(0);
  private readonly ghosts = new Map<string, Ghost>();

  constructor(private readonly replica: Replica) {}

  /** `dial` must ask for frames, at the rate of replication. It runs until the function that it returns is called. */
  run(dial: Dial): () => void {
    const { clock, impairment, trains } = this.replica;
    const link = new Link(impairment.apply(dial), clock.localNow, {
      message: (message) => message.type === "frame" && this.replicate(message),
    });
    link.open();
    this.snaps.value = 0;
    trains.steer = (live, seconds) => this.step(live, seconds);
    return () => {
      trains.steer = undefined;
      link.close();
      this.ghosts.clear();
    };
  }

  private replicate({ time, trains }: Frame): void {
    for (const { id, head, speed, direction } of trains) {
      const { train, state } = this.replica.trains.find(id) ?? {};
      if (!train || !state) {
        continue;
      }
      const ghost = this.ghosts.get(id) ?? { predicted: state.head, direction: state.direction, leg: undefined };
      // As a train reverses, its other end becomes the head though no wagon moves.
      const turn = ghost.direction === direction ? 0 : direction * train.length;
      const leg = turn === 0 ? ghost.leg : undefined;
      this.ghosts.set(id, {
        replicated: head,
        time,
        moving: speed > 0,
        direction,
        leg,
        predicted: ghost.predicted + turn,
      });
    }
  }

  private step({ train, journey, state }: LiveTrain, seconds: number): void {
    const ghost = this.ghosts.get(train.id);
    if (!ghost) {
      return;
    }
    const { curve } = train.track;
    const { displayCatchUpSpeed, displaySnapDistance } = train.config;

    // A client that is behind rides its last leg to the end, though the server's train stands already.
    ghost.leg = legAt(journey.legs ?? [], ghost.time) ?? ghost.leg;
    const { leg, direction } = ghost;
    const isOnLeg = leg && (ghost.moving || Math.abs(curve.gapAlong(ghost.replicated, endOf(leg))) <= arrivalSlack);
    state.speed = 0;
    if (isOnLeg) {
      const covered =
        progressAt(leg, ghost.time).covered + direction * curve.gapAlong(ghost.replicated, ghost.predicted);
      const remaining = leg.length - covered;
      state.speed = remaining > arrivalSlack ? speedAfter(leg, covered) : 0;
      const ridden = this.replica.clock.playing ? state.speed * seconds : 0;
      ghost.predicted += direction * (remaining > arrivalSlack ? Math.min(ridden, remaining) : remaining);
    }

    const gap = curve.gapAlong(ghost.predicted, ghost.replicated);
    const snaps = Math.abs(gap) > displaySnapDistance;
    const mostEased = displayCatchUpSpeed * seconds;
    ghost.predicted = curve.normalize(ghost.predicted + (snaps ? gap : clamp(gap, -mostEased, mostEased)));
    if (snaps) {
      this.snaps.value = this.snaps.peek() + 1;
    }
    state.head = ghost.predicted;
    state.direction = direction;
  }
}

function endOf({ from, direction, length }: Leg): number {
  return from + direction * length;
}
