import { batch, signal } from "@preact/signals";
import { applyOps } from "../document/apply";
import { emptyLayout } from "../document/defaults";
import type { Op } from "../document/op";
import type { Layout } from "../document/records.generated";
import { bakeLine, type Line } from "../ride/line";
import { RideClock } from "./clock";
import { type Dial, Link } from "./link";
import type { Changed, Diff, Fault, ServerMessage, Snapshot, Steps } from "./messages.generated";
import { once } from "./once";
import { type Command, Outbox, type Outcome, offline } from "./outbox";
import { LiveTrains } from "./trains";

export interface Identity {
  /** This browser, whose changes its undo takes back. */
  readonly author: string;
  /** This tab. */
  readonly client: string;
}

export type Status = "connecting" | "saved" | "saving" | "offline" | "not-saved" | "deleted";

/** This tab's copy of a layout: what the server has confirmed, with its own pending edits on top. */
export class Replica {
  /** What to show. */
  readonly line = signal<Line>(bakeLine(emptyLayout));
  readonly status = signal<Status>("connecting");
  readonly loaded = signal(false);
  readonly playing = signal(false);
  readonly steps = signal<Steps>({});
  /** Counts each time that the trains' journeys or the clock were revised. */
  readonly rideVersion = signal(0);
  /** Why the server last closed the connection, until things are well again. */
  readonly trouble = signal<Fault | undefined>(undefined);

  readonly clock: RideClock;
  readonly trains: LiveTrains;

  private confirmed = this.line.value;
  private online = false;
  private readonly outbox = new Outbox();
  private readonly link: Link;

  constructor(
    dial: Dial,
    private readonly identity: Identity,
    localNow: () => number,
  ) {
    this.clock = new RideClock(localNow);
    this.trains = new LiveTrains(this.clock);
    this.link = new Link(dial, localNow, {
      message: (message) => batch(() => this.receive(message)),
      down: () => this.goOffline(),
    });
    this.link.open();
  }

  get unsaved(): boolean {
    return this.outbox.unsaved;
  }

  async whenLoaded(): Promise<void> {
    await once(this.loaded, (loaded) => loaded);
  }

  /** Waits until no edit is on its way, and gives the status then. */
  settled(): Promise<Status> {
    this.flush();
    return once(this.status, (status) => status !== "saving");
  }

  close(): void {
    this.link.close();
  }

  /** An edit shows at once, and waits out a lost connection. Any other command needs the server now. */
  send(command: Command): Promise<Outcome> {
    if (command.type !== "edit" && !this.online) {
      return Promise.resolve({ error: offline });
    }

    const outcome = this.outbox.add(command);
    batch(() => {
      if (command.type === "edit") {
        this.trains.advance();
        this.show(bakeLine(applyOps(this.line.value.layout, command.ops), this.line.value));
      }
      this.updateStatus();
    });
    return outcome;
  }

  /** Sends the last of a drag without waiting for its batch. */
  flush(): void {
    this.outbox.flush();
  }

  private receive(message: ServerMessage): void {
    if (message.type === "pong") {
      this.clock.addPing(message.sent, message.at);
      return;
    }

    this.trains.advance();
    switch (message.type) {
      case "snapshot":
        this.takeSnapshot(message);
        break;
      case "change":
        this.takeChange(message);
        break;
      case "ack":
        this.trouble.value = undefined;
        this.answer(message.seq, { reply: message });
        break;
      case "error":
        this.answer(message.seq, message);
        break;
      default:
        this.takeRideNews(message);
    }
    this.updateStatus();
  }

  private takeSnapshot(snapshot: Snapshot): void {
    this.online = true;
    this.clock.reset(snapshot.clock);
    this.trains.setJourneys(snapshot.journeys);
    this.outbox.connect((text) => this.link.send(text), snapshot.seq);
    if (this.trouble.value?.code !== "not_saved" || !this.outbox.unsaved) {
      this.trouble.value = undefined;
    }
    this.steps.value = snapshot.steps;
    this.rebase(snapshot.layout);
    this.loaded.value = true;
  }

  private takeChange(change: Changed): void {
    if (change.client === this.identity.client && change.seq !== undefined) {
      this.outbox.confirm(change.seq);
    }
    if (change.author === this.identity.author) {
      this.steps.value = change.steps;
    }
    this.trains.setJourneys(change.journeys ?? {});
    this.rebase(applyOps(this.confirmed.layout, change.diffs.map(opOf)));
  }

  private takeRideNews(message: ServerMessage): void {
    if (message.type === "clock") {
      this.clock.set(message.clock);
      this.trains.setJourneys(message.journeys ?? {});
    } else if (message.type === "wagons") {
      this.trains.refresh(message.train, message.journey);
    } else if (message.type === "leg") {
      const train = this.confirmed.train(message.train);
      if (train) {
        this.trains.addLeg(train, message.leg);
      }
    }
    this.show(this.line.value);
  }

  private answer(seq: number | undefined, outcome: Outcome): void {
    if (seq === undefined) {
      this.trouble.value = "error" in outcome ? outcome.error : undefined;
    } else if (this.outbox.answer(seq, outcome)) {
      this.rebase(this.confirmed.layout);
    }
  }

  /** Takes a layout as confirmed, and puts the pending edits back on top of it. */
  private rebase(layout: Layout): void {
    const predicted = this.outbox.predicted;
    const shown = bakeLine(predicted.reduce(applyOps, layout), this.line.value);
    this.confirmed = predicted.length === 0 ? shown : bakeLine(layout, this.confirmed);
    this.show(shown);
  }

  private show(line: Line): void {
    this.trains.revise(this.confirmed, line);
    this.line.value = line;
    this.playing.value = this.clock.playing;
    this.rideVersion.value += 1;
  }

  private goOffline(): void {
    this.online = false;
    this.outbox.disconnect();
    this.updateStatus();
  }

  private updateStatus(): void {
    const trouble = this.trouble.value?.code;
    if (trouble === "missing") {
      this.status.value = "deleted";
    } else if (trouble === "not_saved") {
      this.status.value = "not-saved";
    } else if (!this.online) {
      this.status.value = "offline";
    } else {
      this.status.value = this.outbox.unsaved ? "saving" : "saved";
    }
  }
}

function opOf({ kind, track, id, before, after }: Diff): Op {
  const key = { kind: kind as Op["kind"], track, id };
  if (!after) {
    return { op: "delete", ...key };
  }
  return { op: before ? "set" : "create", ...key, fields: after };
}
