import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Dial } from "../../sync/connection";
import { GameMode } from "../../sync/game-mode";
import type { Editor } from "../state/editor";

/** In milliseconds, but for `stallEvery`, which is in seconds and 0 for never. */
interface Conditions {
  readonly latency: number;
  readonly jitter: number;
  readonly stallEvery: number;
}

export const networks = {
  "As it is": { latency: 0, jitter: 0, stallEvery: 0 },
  "Home Wi-Fi": { latency: 40, jitter: 10, stallEvery: 0 },
  Overseas: { latency: 150, jitter: 30, stallEvery: 0 },
  "Poor mobile": { latency: 300, jitter: 100, stallEvery: 8 },
} as const satisfies Record<string, Conditions>;

/** The frames a second that the drift is measured by. */
const measuringRate = 30;

/** The network lab. It acts on this tab alone, and only while it is open. */
export class NetworkLab {
  readonly open = signal(false);
  /** In milliseconds. */
  readonly stallLength = signal(800);
  readonly stallEvery = signal(0);
  readonly inGameMode = signal(false);
  /** How often the head is replicated in game mode, in hertz. */
  readonly rate = signal(10);
  readonly game: GameMode;

  constructor(private readonly editor: Editor) {
    this.game = new GameMode(editor.replica);
  }

  get conditions(): Conditions {
    const { latency, jitter } = this.editor.replica.impairment;
    return { latency: latency.value, jitter: jitter.value, stallEvery: this.stallEvery.value };
  }

  use({ latency, jitter, stallEvery }: Conditions): void {
    const { impairment } = this.editor.replica;
    batch(() => {
      impairment.latency.value = latency;
      impairment.jitter.value = jitter;
      this.stallEvery.value = stallEvery;
    });
  }

  close(): void {
    batch(() => {
      this.open.value = false;
      this.inGameMode.value = false;
      this.editor.replica.impairment.isCut.value = false;
      this.use(networks["As it is"]);
    });
  }

  stall(): void {
    this.editor.replica.impairment.stall(this.stallLength.peek());
  }

  /** Opens the further sockets that the lab and Monorail.DebugNet need, for as long as they need them. */
  connect(dialForFrames: (rate: number) => Dial): void {
    const { replica, debug, driftMeter } = this.editor;
    const measures = computed(() => this.open.value || debug.shows("Monorail.DebugNet"));
    effect(() => (measures.value ? untracked(() => driftMeter.listen(dialForFrames(measuringRate))) : undefined));

    effect(() => {
      const rate = Math.round(this.rate.value);
      return this.inGameMode.value ? untracked(() => this.game.run(dialForFrames(rate))) : undefined;
    });
    effect(() => {
      const seconds = this.stallEvery.value;
      const timer = seconds > 0 ? setInterval(() => this.stall(), Math.max(seconds, 1) * 1000) : undefined;
      return () => clearInterval(timer);
    });

    // The quick pings from before would keep the clock better than a player on this network could.
    for (const setting of [replica.impairment.latency, replica.impairment.jitter]) {
      setting.subscribe(() => replica.connection.measureAgain());
    }
  }
}
