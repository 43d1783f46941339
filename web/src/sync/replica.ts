import { batch, signal } from "@preact/signals";
import { withBases } from "../core/document/merge-base";
import type { Layout } from "../core/document/records.generated";
import { bakeLine, type Line } from "../core/ride/line";
import { ClaimWatch } from "./claims";
import { type Cancel, type Command, changesLayout, type Edit, type Outcome, offline, tooLarge } from "./command";
import { Connection, type Dial } from "./connection";
import type { Journal } from "./journal";
import { LiveTrains } from "./live-trains";
import type {
  Ack,
  Changed,
  Crew,
  Fault,
  Findings,
  PlaytestAction,
  ProjectFile,
  Refusal,
  RideComment,
  ServerMessage,
  Snapshot,
  Steps,
} from "./messages.generated";
import { NetworkImpairment } from "./network-impairment";
import { Outbox } from "./outbox";
import { noLine, Prediction } from "./prediction";
import { PresenceSync } from "./presence";
import { RedoStack } from "./redo-stack";
import { RideClock } from "./ride-clock";
import { waitForSignal } from "./wait-for-signal";

/** What a replica needs from the browser. Tests pass fakes. */
interface ReplicaEnvironment {
  /** The id of this browser. Undo takes back only the changes of this author. */
  readonly author: string;
  /** This tab. */
  readonly client: string;
  readonly dial: Dial;
  readonly journal: Journal;
  /** Any steady clock, in seconds. */
  localNow(): number;
  random?(): number;
}

export type Status = "connecting" | "saved" | "saving" | "offline" | "not-saved" | "in-bin" | "deleted" | "shut-out";

const statusOfError: Readonly<Record<string, Status>> = {
  missing: "deleted",
  unauthorized: "shut-out",
  not_saved: "not-saved",
};

/** With more pending edits than this, putting them all back on top after each answer would take too long. */
const longBacklog = 16;

/** This tab's copy of a layout: what the server has confirmed, with its own pending edits on top. */
export class Replica {
  /** What to show. */
  readonly line = signal(noLine);
  readonly status = signal<Status>("connecting");
  readonly loaded = signal(false);
  readonly playing = signal(false);
  readonly role = signal<Snapshot["role"]>("view");
  /** What undo and redo would take back. With no connection, that is only what was never sent. */
  readonly steps = signal<Steps>({});
  /** Counts each time that the trains' journeys or the clock were revised. */
  readonly rideVersion = signal(0);
  /** Counts each time that the history may have changed. */
  readonly historyVersion = signal(0);
  /** Why the server last closed the connection. It is cleared once edits are saved again. */
  readonly connectionError = signal<Fault | undefined>(undefined);

  /** What the server's last check found. It can be a few revisions old. */
  readonly findings = signal<Findings | undefined>(undefined);
  /** The latest change that someone else made. */
  readonly remoteChange = signal<Changed | undefined>(undefined);
  /** Counts each time that the server came back with an earlier revision than it had given. */
  readonly rollbacks = signal(0);
  /** Who a group start is waiting for, while one is. */
  readonly crew = signal<Crew | undefined>(undefined);
  /** The layout's file in the server's project. It is unset if there is no project, and has no path if there is no file. */
  readonly project = signal<ProjectFile | undefined>(undefined);
  /** What reviewers have said, the oldest first. Only those who may edit are told. */
  readonly comments = signal<readonly RideComment[]>([]);
  /** If set, it is called with each message after the replica has handled it. The playtest uses it. */
  onMessage: ((message: ServerMessage) => void) | undefined;

  readonly clock: RideClock;
  readonly trains: LiveTrains;
  readonly outbox: Outbox;
  readonly connection: Connection;
  readonly impairment: NetworkImpairment;
  readonly claims = new ClaimWatch();
  readonly presence = new PresenceSync((text) => this.connection.send(text));

  private readonly prediction = new Prediction();
  private past: Line | undefined;
  private revision = 0;
  private online = false;
  private storedSteps: Steps = {};
  private readonly redoStack = new RedoStack();

  constructor(readonly environment: ReplicaEnvironment) {
    const { client, dial, journal, localNow, random } = environment;
    this.clock = new RideClock(localNow);
    this.trains = new LiveTrains(this.clock);
    this.outbox = new Outbox(client, journal);
    this.impairment = new NetworkImpairment(localNow, random);
    this.connection = new Connection(this.impairment.apply(dial), localNow, {
      message: (message) => batch(() => this.receive(message)),
      down: () => batch(() => this.goOffline()),
    });
    this.connection.open();
  }

  /** The layout as it is now, even while an earlier one is shown. */
  get present(): Line {
    return this.prediction.predicted;
  }

  /** Whether the findings are those of the very layout that is shown. */
  get isChecked(): boolean {
    this.historyVersion.value; // Reading the signal subscribes the caller to new revisions.
    return this.status.value === "saved" && this.findings.value?.revision === this.revision;
  }

  async whenLoaded(): Promise<void> {
    await waitForSignal(this.loaded, (loaded) => loaded);
  }

  /** Waits until no edit is on its way, and gives the status then. */
  settled(): Promise<Status> {
    this.outbox.flush();
    return waitForSignal(this.status, (status) => status !== "saving");
  }

  close(): void {
    this.connection.close();
    this.outbox.disconnect();
  }

  /** An edit shows at once, and waits out a lost connection. Most other commands need the server now. */
  send(command: Command): Promise<Outcome> {
    return batch(() => {
      // What a closed tab left must go before this, or it would later undo it.
      if (this.status.value === "saved" && this.role.value !== "view" && this.outbox.takeOver()) {
        this.rebase();
      }
      const outcome = this.dispatch(command);
      this.updateStatus();
      return outcome;
    });
  }

  /** Shows an earlier layout, with its trains at their starts, or else the present again. */
  preview(layout: Layout | undefined): void {
    this.past = layout && bakeLine(layout, this.line.value);
    batch(() => this.show());
  }

  /** A playtest's actions are never stored or sent again, so they go past the outbox. */
  sendPlaytestAction(action: PlaytestAction): void {
    if (this.online) {
      this.connection.send(JSON.stringify({ type: "playtest", ...action }));
    }
  }

  private dispatch(command: Command): Promise<Outcome> {
    switch (command.type) {
      case "edit":
        this.redoStack.clear(command.gesture);
        return this.edit({ ...command, ops: withBases(this.prediction.predicted.layout, command.ops) }, this.revision);
      case "cancel":
        return this.cancel(command);
      case "undo":
        return this.undo();
      case "redo":
        return this.redo();
      default:
        if (this.online && changesLayout(command)) {
          this.redoStack.clear();
        }
        return this.run(command);
    }
  }

  private edit(edit: Edit, since: number, late = false): Promise<Outcome> {
    const outcome = this.outbox.add(edit, since, late);
    this.trains.advance();
    this.prediction.edit(edit.ops);
    this.show();
    // The outbox refuses this by itself, so no answer comes to take it off the screen.
    void outcome.then((result) => "error" in result && result.error === tooLarge && this.rebase());
    return outcome;
  }

  /** Edits that put things back would also put back what someone else has changed meanwhile, so none are sent. */
  private cancel(cancel: Cancel): Promise<Outcome> {
    const mayHaveArrived = this.outbox.mayHaveSent(cancel.gesture);
    this.outbox.dropGesture(cancel.gesture);
    this.redoStack.restoreAfterCancel(cancel.gesture);
    const outcome = mayHaveArrived ? this.outbox.add(cancel, this.revision) : localOutcome();
    this.trains.advance();
    this.rebase();
    return outcome;
  }

  private undo(): Promise<Outcome> {
    if (this.online) {
      this.redoStack.pushServerStep();
      return this.run({ type: "undo" }).then((outcome) => {
        if ("error" in outcome && !this.redoStack.next) {
          this.redoStack.pop();
          this.updateStatus();
        }
        return outcome;
      });
    }

    const undone = this.outbox.retract();
    if (!undone) {
      return Promise.resolve({ error: offline });
    }
    this.redoStack.push(undone);
    this.rebase();
    return localOutcome(`Undid ${undone.command.label}`);
  }

  private redo(): Promise<Outcome> {
    const unsent = this.redoStack.next;
    if (unsent || this.online) {
      this.redoStack.pop();
    }
    if (!unsent) {
      return this.run({ type: "redo" });
    }
    // It is still an edit that was made offline, so both sides hear of any newer work that it replaces.
    void this.edit(unsent.command, unsent.since, true);
    return localOutcome(`Redid ${unsent.command.label}`);
  }

  private run(command: Command): Promise<Outcome> {
    return this.online ? this.outbox.add(command, this.revision) : Promise.resolve({ error: offline });
  }

  private receive(message: ServerMessage): void {
    switch (message.type) {
      case "pong":
        this.clock.addPing(message.sent, message.at);
        break;
      case "presence":
        this.presence.update(message);
        break;
      case "left":
        this.presence.remove(message.id);
        break;
      case "named":
        this.historyVersion.value += 1;
        break;
      case "findings":
        this.findings.value = message;
        break;
      case "crew":
        this.crew.value = message.started || message.members.length === 0 ? undefined : message;
        break;
      case "project":
        this.project.value = message;
        break;
      case "comment":
        this.comments.value = withComment(this.comments.value, message);
        break;
      case "commentDeleted":
        this.comments.value = this.comments.value.filter(({ id }) => id !== message.id);
        break;
      case "steps":
        this.storedSteps = message.steps;
        this.updateStatus();
        break;
      case "claims":
        this.claims.receive(message);
        break;
      case "playtest":
      case "rider":
      case "riderLeft":
      case "crate":
      case "used":
      case "refused":
        break;
      default:
        this.trains.advance();
        this.trains.receive(message, this.prediction.confirmed);
        this.handleMessage(message);
        this.updateStatus();
    }
    this.onMessage?.(message);
  }

  private handleMessage(message: ServerMessage): void {
    switch (message.type) {
      case "snapshot":
        this.handleSnapshot(message);
        break;
      case "change":
        this.handleChange(message);
        break;
      case "ack":
      case "error":
        this.handleAnswer(message);
        break;
      case "clock":
        this.clock.set(message.clock);
        this.show();
        break;
      default:
        this.show();
    }
  }

  private handleSnapshot(snapshot: Snapshot): void {
    this.online = true;
    this.role.value = snapshot.role;
    this.project.value = snapshot.project;
    this.comments.value = snapshot.comments ?? [];
    this.rollbacks.value += Number(snapshot.revision < this.revision);
    this.revision = snapshot.revision;
    this.clock.reset(snapshot.clock);
    this.outbox.connect((text) => this.connection.send(text), snapshot);
    this.presence.connect(snapshot);
    this.claims.connect((text) => this.connection.send(text));
    if (this.connectionError.value?.code !== "not_saved" || !this.outbox.unsaved) {
      this.connectionError.value = undefined;
    }
    this.storedSteps = snapshot.steps;
    this.rebase(snapshot.layout);
    this.historyVersion.value += 1;
    this.loaded.value = true;
  }

  private handleChange(change: Changed): void {
    if (change.author === this.environment.author) {
      this.storedSteps = change.steps;
      if (change.client !== this.environment.client) {
        this.redoStack.clear();
      }
    } else {
      this.remoteChange.value = change;
    }
    this.revision = change.revision;
    this.historyVersion.value += 1;

    const layout = this.prediction.confirmedAfter(change.diffs);
    if (this.outbox.confirm(change) && this.outbox.predicted.length > longBacklog) {
      this.prediction.confirm(layout);
      this.show();
    } else {
      this.rebase(layout);
    }
  }

  private handleAnswer(answer: Ack | Refusal): void {
    if (answer.seq === undefined) {
      this.connectionError.value = "error" in answer ? answer.error : this.connectionError.value;
      return;
    }
    if (this.outbox.answer(answer, "error" in answer ? { error: answer.error } : { reply: answer })) {
      this.rebase();
    }
    // A refusal writes nothing, so it clears the connection error only if no edit is left to save.
    if (!this.outbox.unsaved || !("error" in answer)) {
      this.connectionError.value = undefined;
    }
  }

  /** Puts the pending edits back on top of a confirmed layout. */
  private rebase(layout = this.prediction.confirmed.layout): void {
    this.prediction.rebase(layout, this.outbox.predicted);
    this.show();
  }

  private show(): void {
    const line = this.past ?? this.prediction.predicted;
    this.trains.revise(this.past ? noLine : this.prediction.confirmed, line);
    this.line.value = line;
    this.playing.value = this.clock.playing;
    this.rideVersion.value += 1;
  }

  private goOffline(): void {
    this.online = false;
    this.outbox.disconnect();
    this.presence.disconnect();
    this.claims.disconnect();
    this.crew.value = undefined;
    this.updateStatus();
  }

  private updateStatus(): void {
    const connected = this.outbox.unsaved ? "saving" : "saved";
    const { code = "", inBin } = this.connectionError.value ?? {};
    this.status.value = inBin ? "in-bin" : (statusOfError[code] ?? (this.online ? connected : "offline"));

    const steps = this.online ? this.storedSteps : { undo: this.outbox.unsentStep?.command.label };
    const unsent = this.redoStack.next;
    this.steps.value = unsent ? { ...steps, redo: unsent.command.label } : steps;
  }
}

/** The outcome of a command that needed no server. */
function localOutcome(message?: string): Promise<Outcome> {
  return Promise.resolve({ reply: { created: [], message } });
}

function withComment(comments: readonly RideComment[], comment: RideComment): RideComment[] {
  const index = comments.findIndex(({ id }) => id === comment.id);
  return index < 0 ? [...comments, comment] : comments.with(index, comment);
}
