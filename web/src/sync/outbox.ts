import { mergeOps, type Op } from "../document/op";
import type { Ack, Fault } from "./messages.generated";

export interface Edit {
  readonly type: "edit";
  readonly label: string;
  readonly gesture?: string;
  readonly ops: readonly Op[];
}

/** Commands that the server works out, and that the browser therefore does not predict. */
export type NamedCommand =
  | { readonly type: "undo" | "redo" | "play" | "pause" | "restart" }
  | { readonly type: "spawnStationsAtAllPoints"; readonly track: string }
  | { readonly type: "spawnStationAtPointIndex"; readonly track: string; readonly index: number }
  | { readonly type: "loadWagonsFromConfig" | "refreshWagons" | "pullLever"; readonly train: string };

export type Command = Edit | NamedCommand;

export type Outcome = { readonly reply: Omit<Ack, "seq" | "revision"> } | { readonly error: Fault };

interface Entry {
  readonly seq: number;
  command: Command;
  /** An entry that has ever been sent may have been applied, so nothing more may be merged into it. */
  sealed: boolean;
  inFlight: boolean;
  /** Its change has arrived, so the confirmed layout includes it. */
  confirmed: boolean;
  settle(outcome: Outcome): void;
  readonly outcome: Promise<Outcome>;
}

/** How often, in milliseconds, a drag is sent. */
const batchInterval = 33;
/** A drag waits, and merges, while this many of its batches are unanswered. */
const mostInFlight = 4;
/** A little under the server's limit, at which it would close the socket each time. */
const mostBytes = 16_000_000;

/** These are about the moment in which they were given, so they are never sent late. */
const rideCommands: readonly Command["type"][] = ["play", "pause", "restart", "pullLever", "refreshWagons"];

export const offline: Fault = { code: "offline", message: "the server cannot be reached" };

/** The commands that the server has yet to answer, in order. */
export class Outbox {
  private entries: Entry[] = [];
  private nextSeq = 1;
  private batchTimer: ReturnType<typeof setTimeout> | undefined;
  private transmit: ((text: string) => void) | undefined;

  /** The edits that the confirmed layout does not include yet. */
  get predicted(): (readonly Op[])[] {
    return this.entries.flatMap(({ command, confirmed }) =>
      command.type === "edit" && !confirmed ? [command.ops] : [],
    );
  }

  get unsaved(): boolean {
    return this.entries.some(({ command }) => !rideCommands.includes(command.type));
  }

  add(command: Command): Promise<Outcome> {
    const last = this.entries.at(-1);
    if (last && !last.sealed && last.command.type === "edit" && continues(command, last.command)) {
      last.command = { ...last.command, ops: mergeOps(last.command.ops, command.ops) };
      return last.outcome;
    }

    let settle: Entry["settle"] = () => {};
    const outcome = new Promise<Outcome>((resolve) => {
      settle = resolve;
    });
    this.entries.push({
      seq: this.nextSeq++,
      command,
      sealed: false,
      inFlight: false,
      confirmed: false,
      settle,
      outcome,
    });

    if (command.type === "edit" && command.gesture) {
      this.sendBatch();
    } else {
      this.flush();
    }
    return outcome;
  }

  /** Sends all that is waiting, now. */
  flush(): void {
    for (const entry of this.entries.filter(({ inFlight }) => !inFlight)) {
      if (!this.transmit) {
        return;
      }
      const text = JSON.stringify({ ...entry.command, seq: entry.seq });
      entry.sealed = true;
      entry.inFlight = true;
      if (text.length > mostBytes / 3 && new TextEncoder().encode(text).length > mostBytes) {
        this.answer(entry.seq, { error: { code: "too_large", message: "that is too much to change in one step" } });
      } else {
        this.transmit(text);
      }
    }
  }

  confirm(seq: number): void {
    const entry = this.entries.find((candidate) => candidate.seq === seq);
    if (entry) {
      entry.confirmed = true;
    }
  }

  /** Removes a command, and says whether that takes back a prediction. */
  answer(seq: number, outcome: Outcome): boolean {
    const entry = this.entries.find((candidate) => candidate.seq === seq);
    this.entries = this.entries.filter((candidate) => candidate !== entry);
    entry?.settle(outcome);
    this.sendBatch();
    return entry?.command.type === "edit" && !entry.confirmed;
  }

  /** Sends again all that follows the last command which the server has stored. */
  connect(transmit: (text: string) => void, storedSeq: number): void {
    for (const { seq } of this.entries.filter((entry) => entry.seq <= storedSeq)) {
      this.answer(seq, { reply: { created: [] } });
    }
    this.transmit = transmit;
    this.flush();
  }

  disconnect(): void {
    this.transmit = undefined;
    for (const entry of [...this.entries]) {
      entry.inFlight = false;
      if (rideCommands.includes(entry.command.type)) {
        this.answer(entry.seq, { error: offline });
      }
    }
  }

  private sendBatch(): void {
    const inFlight = this.entries.filter((entry) => entry.inFlight).length;
    if (
      !this.transmit ||
      this.batchTimer !== undefined ||
      inFlight === this.entries.length ||
      inFlight >= mostInFlight
    ) {
      return;
    }
    this.batchTimer = setTimeout(() => {
      this.batchTimer = undefined;
      this.sendBatch();
    }, batchInterval);
    this.flush();
  }
}

function continues(command: Command, earlier: Edit): command is Edit {
  return command.type === "edit" && command.gesture !== undefined && command.gesture === earlier.gesture;
}
