import { signal } from "@preact/signals";
import { stateAt } from "../ride/journey";
import { type Dial, Link } from "./link";
import type { Frame } from "./messages.generated";
import type { Replica } from "./replica";
import { type LiveTrain, narrowed } from "./trains";

/** A head that the server sent, beside the one that this browser had for the same moment of the ride clock. */
export interface Drift {
  readonly server: number;
  readonly client: number;
  /** How far the browser was ahead, in centimetres. */
  readonly drift: number;
}

/** What the browser drew its trains from, as of a ride time. */
interface Belief {
  readonly time: number;
  readonly localTime: number;
  readonly trains: readonly Pick<LiveTrain, "train" | "journey" | "gap">[];
}

/** Far more than arrive while one frame is on its way. */
const mostBeliefs = 600;
/** In milliseconds. */
const pausedInterval = 100;

/** Listens to the server's own frames, on a socket of its own, and compares each with what was shown. */
export class DriftMeter {
  readonly drifts = signal<ReadonlyMap<string, Drift>>(new Map());
  /** In seconds. */
  readonly roundTrip = signal<number | undefined>(undefined);
  private beliefs: Belief[] = [];
  private again: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly replica: Replica) {}

  /** `dial` must ask for frames. It listens until the function that it returns is called. */
  listen(dial: Dial): () => void {
    const { clock, rideVersion } = this.replica;
    const link = new Link(dial, clock.localNow, {
      down: () => this.forget(),
      message: (message) => {
        if (message.type === "frame") {
          this.compare(message);
        } else if (message.type === "pong") {
          this.roundTrip.value = clock.localNow() - message.sent;
        }
      },
    });
    link.open();
    const unsubscribe = rideVersion.subscribe(() => this.note());
    return () => {
      unsubscribe();
      link.close();
      this.forget();
    };
  }

  /** Remembers what is shown now. A frame is old when it arrives, and the journey may have changed by then. */
  private note(): void {
    const time = this.replica.clock.now();
    const localTime = this.replica.clock.localNow();
    const trains = this.replica.trains.all.map(({ train, journey, gap }) => ({ train, journey, gap }));
    // After a restart, the clock has gone back.
    const earlier = this.beliefs.filter((belief) => belief.time < time);
    this.beliefs = [...earlier, { time, localTime, trains }].slice(-mostBeliefs);
  }

  private compare(frame: Frame): void {
    const { time, trains } = frame;
    const { clock } = this.replica;
    const belief = this.beliefs.findLast((candidate) => candidate.time <= time) ?? this.beliefs[0];
    const drifts = new Map<string, Drift>();
    for (const { id, head: server, direction } of trains) {
      const shown = belief?.trains.find(({ train }) => train.id === id);
      if (!belief || !shown) {
        continue;
      }
      const { curve } = shown.train.track;
      const state = stateAt(shown.train, shown.journey, time);
      // As a train reverses, its other end becomes the head though no wagon moves.
      const turned = state.direction === direction ? 0 : direction * shown.train.length;
      // A gap goes on closing while the ride is paused.
      const elapsed = clock.playing ? Math.max(time - belief.time, 0) : clock.localNow() - belief.localTime;
      const client = curve.normalize(state.head + narrowed(shown, elapsed) + turned);
      drifts.set(id, { server, client, drift: direction * curve.gapAlong(server, client) });
    }
    this.drifts.value = drifts;

    // No frame follows the one at a pause, so it is compared again while the trains settle.
    clearTimeout(this.again);
    this.again = setTimeout(() => !clock.playing && this.compare(frame), pausedInterval);
  }

  private forget(): void {
    clearTimeout(this.again);
    this.drifts.value = new Map();
    this.roundTrip.value = undefined;
  }
}
