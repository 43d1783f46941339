import { signal } from "@preact/signals";
import { mergeOps, type Op } from "../core/document/op";
import { groupBy } from "../core/math/list";
import {
  type Command,
  changesLayout,
  type Edit,
  gestureOf,
  type Outcome,
  offline,
  predictionOf,
  tooLarge,
} from "./command";
import type { Journal, Pending, PendingId } from "./journal";
import { maxCommandSize, maxUnanswered } from "./limits.generated";
import type { Snapshot } from "./messages.generated";
import { type OfflineResult, OfflineResults } from "./offline-results";
import type { UnsentEdit } from "./redo-stack";

interface Entry extends Pending {
  command: Command;
  /** The journal's takeover id when the entry was made. */
  readonly takeover: string | undefined;
  /** It has been sent at some time, so it may have been applied. */
  sent: boolean;
  inFlight: boolean;
  /** Its change has arrived, so the confirmed layout includes it. */
  confirmed: boolean;
  /** It is in the journal. */
  kept: boolean;
  late: boolean;
  settle(outcome: Outcome): void;
  readonly outcome: Promise<Outcome>;
}

/** Which command a message is about. With no client, it is one of this tab's. */
interface Reference {
  readonly client?: string;
  readonly seq?: number;
}

/** How often, in milliseconds, a drag is sent. */
const batchInterval = 33;
/** A drag waits, and merges, while this many of its batches are unanswered. */
const maxBatchesInFlight = 4;
/** The server's limit, rounded down to whole megabytes. The server closes a socket that sends more than its limit. */
const maxBytes = maxCommandSize - (maxCommandSize % 1e6);

/** The commands that the server has yet to answer, in order. */
export class Outbox {
  /** It is set once all the edits that were made offline have been answered. */
  readonly caughtUp = signal<readonly OfflineResult[]>([]);

  private entries: Entry[] = [];
  /** The last changes of other tabs. Those are about to clear them from the journal, so they are not taken over. */
  private appliedForOthers: PendingId[] = [];
  private nextSeq = 1;
  private readonly gesturesSent = new Set<string>();
  private readonly offlineResults = new OfflineResults();
  private batchTimer: ReturnType<typeof setTimeout> | undefined;
  private transmit: ((text: string) => void) | undefined;

  constructor(
    private readonly client: string,
    private readonly journal: Journal,
  ) {}

  /** The edits that the confirmed layout does not include yet. */
  get predicted(): (readonly Op[])[] {
    return this.entries.map(predictionPending).filter((ops) => ops !== undefined);
  }

  get unsaved(): boolean {
    return this.entries.some(({ command }) => changesLayout(command));
  }

  /** Whether closing the tab would lose an edit, for which the browser's storage had no room. */
  get atRisk(): boolean {
    return this.entries.some(isAtRisk);
  }

  /** The last step, if no part of it can have reached the server. */
  get unsentStep(): UnsentEdit | undefined {
    const last = this.entries.at(-1);
    if (last?.command.type !== "edit" || !this.isOpen(last)) {
      return undefined;
    }
    const { command, since } = last;
    return command.gesture !== undefined && this.mayHaveSent(command.gesture) ? undefined : { command, since };
  }

  /** A late command is one that was made offline, on the revision `since`. */
  add(command: Command, since: number, late = false): Promise<Outcome> {
    let entry = this.entries.at(-1);
    if (entry?.command.type === "edit" && continues(command, entry.command) && this.isOpen(entry)) {
      entry.command = { ...entry.command, ops: mergeOps(entry.command.ops, command.ops) };
    } else {
      entry = this.entryFor({ client: this.client, seq: this.nextSeq++, time: Date.now(), since, command });
      entry.late = late;
      this.entries.push(entry);
    }
    // Past a gap, another tab would send this one alone, and the server would count the missing one as done.
    const followsGap = this.entries.some((other) => other !== entry && isAtRisk(other));
    entry.kept = changesLayout(command) && !followsGap && this.journal.keep(entry);

    if (gestureOf(command)) {
      this.sendBatch();
    } else {
      this.flush();
    }
    return entry.outcome;
  }

  /** Takes back the unsent step, and returns it. */
  retract(): UnsentEdit | undefined {
    const edit = this.unsentStep;
    if (edit) {
      this.drop(this.entries.slice(-1));
    }
    return edit;
  }

  /** Whether some of a gesture can have reached the server, from this tab or from one that took it over. */
  mayHaveSent(gesture: string): boolean {
    return this.gesturesSent.has(gesture) || this.entriesOf(gesture).some((entry) => !this.isOpen(entry));
  }

  /** Drops a gesture's unanswered edits, so that they are not sent, or not again. */
  dropGesture(gesture: string): void {
    this.drop(this.entriesOf(gesture));
  }

  /** Sends all that is waiting, now, as far as the server can keep count of it. */
  flush(): void {
    const oldest = new Map<string, number>();
    for (const entry of this.entries) {
      oldest.set(entry.client, oldest.get(entry.client) ?? entry.seq);
      if (!this.transmit || entry.seq - (oldest.get(entry.client) ?? 0) >= maxUnanswered) {
        return;
      }
      if (!entry.inFlight) {
        this.send(entry, this.transmit);
      }
    }
  }

  /** Notes that a command's change has arrived, and says whether it is one of these. */
  confirm({ client, seq = 0 }: Reference): boolean {
    const entry = client === undefined ? undefined : this.find({ client, seq });
    if (entry) {
      entry.confirmed = true;
    } else if (client !== undefined) {
      this.appliedForOthers = [...this.appliedForOthers, { client, seq }].slice(-maxBatchesInFlight);
    }
    return entry !== undefined;
  }

  /** Removes a command, and says whether that takes back a prediction. */
  answer(reference: Reference, outcome: Outcome): boolean {
    const entry = this.find(reference);
    if (!entry) {
      return false;
    }
    this.entries = this.entries.filter((other) => other !== entry);
    this.journal.forget(entry);
    entry.settle({ ...outcome, late: entry.late });

    if (entry.late) {
      this.offlineResults.add(entry.command, outcome);
    }
    if (entry.late && !this.entries.some(({ late }) => late)) {
      this.caughtUp.value = this.offlineResults.take();
    }
    // A long backlog goes on at once. A drag keeps to its batches.
    if (this.entries.some(({ inFlight, command, late }) => !inFlight && (late || !gestureOf(command)))) {
      this.flush();
    } else {
      this.sendBatch();
    }
    return predictionPending(entry) !== undefined;
  }

  /** Adds what other tabs have left unanswered, and says whether there was any. */
  takeOver(): boolean {
    const found = this.journal.takeOver([...this.entries, ...this.appliedForOthers]);
    const taken = found.map((pending): Entry => ({ ...this.entryFor(pending), sent: true, kept: true, late: true }));
    this.entries = inOrder([...taken, ...this.entries]);
    return taken.length > 0;
  }

  /** Sends every unanswered command again, with all that other tabs have left unanswered. */
  connect(transmit: (text: string) => void, snapshot: Pick<Snapshot, "seq" | "role">): void {
    if (snapshot.role !== "view") {
      this.takeOver();
    }
    for (const entry of this.entries) {
      entry.late = true;
      // The snapshot includes these. Only an answer settles one, since anyone may have used this tab's id for that seq.
      entry.confirmed = entry.client === this.client && entry.sent && entry.seq <= snapshot.seq;
    }
    this.transmit = transmit;
    this.flush();
  }

  disconnect(): void {
    this.transmit = undefined;
    clearTimeout(this.batchTimer);
    this.batchTimer = undefined;
    for (const entry of this.entries) {
      entry.inFlight = false;
      if (!changesLayout(entry.command)) {
        this.answer(entry, { error: offline });
      }
    }
  }

  private entryFor(pending: Pending): Entry {
    let settle: Entry["settle"] = () => {};
    const outcome = new Promise<Outcome>((resolve) => {
      settle = resolve;
    });
    const state = { sent: false, inFlight: false, confirmed: false, kept: false, late: false };
    return { ...pending, ...state, takeover: this.journal.takeover, settle, outcome };
  }

  private find({ client = this.client, seq }: Reference): Entry | undefined {
    return this.entries.find((entry) => entry.client === client && entry.seq === seq);
  }

  private entriesOf(gesture: string): Entry[] {
    return this.entries.filter(({ command }) => gestureOf(command) === gesture);
  }

  private drop(dropped: readonly Entry[]): void {
    this.entries = this.entries.filter((entry) => !dropped.includes(entry));
    for (const entry of dropped) {
      this.journal.forget(entry);
      entry.settle({ reply: { created: [] } });
    }
  }

  /** Whether an entry may still be altered: neither this tab nor another can have sent it. */
  private isOpen(entry: Entry): boolean {
    return !entry.sent && entry.takeover === this.journal.takeover;
  }

  private send(entry: Entry, transmit: (text: string) => void): void {
    const { command, seq, client } = entry;
    // An edit that waited may replace newer work, of which both sides are then told.
    const since = entry.late ? entry.since : undefined;
    const otherTab = client === this.client ? undefined : client;
    const text = JSON.stringify({ ...command, prediction: undefined, seq, since, client: otherTab });
    entry.sent = true;
    entry.inFlight = true;
    const gesture = gestureOf(command);
    if (gesture !== undefined) {
      this.gesturesSent.add(gesture);
    }
    if (text.length > maxBytes / 3 && new TextEncoder().encode(text).length > maxBytes) {
      this.answer(entry, { error: tooLarge });
    } else {
      transmit(text);
    }
  }

  private sendBatch(): void {
    const inFlight = this.entries.filter((entry) => entry.inFlight).length;
    const isDue = inFlight < this.entries.length && inFlight < maxBatchesInFlight;
    if (!this.transmit || this.batchTimer !== undefined || !isDue) {
      return;
    }
    this.batchTimer = setTimeout(() => {
      this.batchTimer = undefined;
      this.sendBatch();
    }, batchInterval);
    this.flush();
  }
}

function predictionPending({ command, confirmed }: Entry): readonly Op[] | undefined {
  return confirmed ? undefined : predictionOf(command);
}

function isAtRisk({ command, kept }: Entry): boolean {
  return changesLayout(command) && !kept;
}

function continues(command: Command, earlier: Edit): command is Edit {
  return earlier.gesture !== undefined && gestureOf(command) === earlier.gesture;
}

/** Each tab's commands stay together and in their order. The tab that began first goes first. */
function inOrder(entries: readonly Entry[]): Entry[] {
  const byTab = [...groupBy(entries, ({ client }) => client).values()].map((own) => own.sort((a, b) => a.seq - b.seq));
  return byTab.sort(([a], [b]) => (a?.time ?? 0) - (b?.time ?? 0)).flat();
}
