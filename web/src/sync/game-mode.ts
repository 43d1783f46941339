import { signal } from "@preact/signals";
import { clamp } from "../core/math/clamp";
import { legAt } from "../core/ride/journey";
import type { Leg } from "../core/ride/journey.generated";
import { progressAt, speedAfter } from "../core/ride/leg";
import type { Direction } from "../core/ride/train";
import { Connection, type Dial } from "./connection";
import type { LiveTrain } from "./live-trains";
import type { Frame } from "./messages.generated";
import type { Replica } from "./replica";

/** What a game's client knows of a train. */
interface ReplicatedTrain {
  /** The server's head as it last arrived, and the ride time that it is from. */
  replicated: number;
  time: number;
  moving: boolean;
  direction: Direction;
  leg: Leg | undefined;
  predicted: number;
}

/** A head this many centimetres from its mark is there. */
const arrivalTolerance = 1;

/**
 * Shows the trains as a game with no shared clock does. The server's head is replicated a few times a second.
 * The client steps a head of its own along the leg's speeds, and eases it towards the replicated one, or snaps to that.
 */
export class GameMode {
  /** How often a head has snapped. */
  readonly snaps = signal(0);
  private readonly replicatedTrains = new Map<string, ReplicatedTrain>();

  constructor(private readonly replica: Replica) {}

  /** `dial` must ask for frames, at the rate of replication. It runs until the function that it returns is called. */
  run(dial: Dial): () => void {
    const { clock, impairment, trains } = this.replica;
    const connection = new Connection(impairment.apply(dial), clock.localNow, {
      message: (message) => message.type === "frame" && this.replicate(message),
    });
    connection.open();
    this.snaps.value = 0;
    trains.overrideState = (live, seconds) => this.step(live, seconds);
    return () => {
      trains.overrideState = undefined;
      connection.close();
      this.replicatedTrains.clear();
    };
  }

  private replicate({ time, trains }: Frame): void {
    for (const { id, head, speed, direction } of trains) {
      const { train, state } = this.replica.trains.find(id) ?? {};
      if (!train || !state) {
        continue;
      }
      const known = this.replicatedTrains.get(id) ?? {
        predicted: state.head,
        direction: state.direction,
        leg: undefined,
      };
      // As a train reverses, its other end becomes the head though no wagon moves.
      const turn = known.direction === direction ? 0 : direction * train.length;
      const leg = turn === 0 ? known.leg : undefined;
      this.replicatedTrains.set(id, {
        replicated: head,
        time,
        moving: speed > 0,
        direction,
        leg,
        predicted: known.predicted + turn,
      });
    }
  }

  private step({ train, journey, state }: LiveTrain, seconds: number): void {
    const known = this.replicatedTrains.get(train.id);
    if (!known) {
      return;
    }
    const { curve } = train.track;
    const { displayCatchUpSpeed, displaySnapDistance } = train.config;

    // A client that is behind rides its last leg to the end, though the server's train stands already.
    known.leg = legAt(journey.legs ?? [], known.time) ?? known.leg;
    const { leg, direction } = known;
    const isOnLeg = leg && (known.moving || Math.abs(curve.gapAlong(known.replicated, endOf(leg))) <= arrivalTolerance);
    state.speed = 0;
    if (isOnLeg) {
      const covered =
        progressAt(leg, known.time).covered + direction * curve.gapAlong(known.replicated, known.predicted);
      const remaining = leg.length - covered;
      state.speed = remaining > arrivalTolerance ? speedAfter(leg, covered) : 0;
      const ridden = this.replica.clock.playing ? state.speed * seconds : 0;
      known.predicted += direction * (remaining > arrivalTolerance ? Math.min(ridden, remaining) : remaining);
    }

    const gap = curve.gapAlong(known.predicted, known.replicated);
    const snaps = Math.abs(gap) > displaySnapDistance;
    const maxEased = displayCatchUpSpeed * seconds;
    known.predicted = curve.normalize(known.predicted + (snaps ? gap : clamp(gap, -maxEased, maxEased)));
    if (snaps) {
      this.snaps.value = this.snaps.peek() + 1;
    }
    state.head = known.predicted;
    state.direction = direction;
  }
}

function endOf({ from, direction, length }: Leg): number {
  return from + direction * length;
}
