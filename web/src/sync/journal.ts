import { newId } from "../core/document/key";
import { parseJson } from "../core/format/json";
import type { Command } from "./command";

/** A command that the server has yet to answer. Its client and seq identify it, whichever tab sends it. */
export interface Pending {
  readonly client: string;
  readonly seq: number;
  /** When it was given, in milliseconds since 1970. */
  readonly time: number;
  /** The revision that its tab had then. */
  readonly since: number;
  readonly command: Command;
}

export type PendingId = Pick<Pending, "client" | "seq">;

const takeoverKey = "monorail.takeover";

/**
 * Keeps a layout's unanswered commands in the browser, so that they outlive their tab.
 * Each has a key of its own: no two tabs write the same one, and a drag rewrites only its last.
 */
export class Journal {
  private readonly prefix: string;

  /** With no storage, it keeps nothing. */
  constructor(
    private readonly storage: Storage | undefined,
    layoutId: string,
  ) {
    this.prefix = `monorail.pending.${layoutId}.`;
    // The key is written now, so that it can still be changed when the storage is full.
    if (this.takeover === undefined) {
      this.write(takeoverKey, newId());
    }
  }

  get size(): number {
    return this.keys().length;
  }

  /** Changes whenever a tab takes over another's commands, which must not be altered from then on. */
  get takeover(): string | undefined {
    return this.storage?.getItem(takeoverKey) ?? undefined;
  }

  /** Says whether there was room for it. If not, no earlier form of it is left for another tab to send. */
  keep({ client, seq, time, since, command }: Pending): boolean {
    const isKept = this.write(this.keyOf({ client, seq }), JSON.stringify({ client, seq, time, since, command }));
    if (!isKept) {
      this.forget({ client, seq });
    }
    return isKept;
  }

  forget(pending: PendingId): void {
    this.storage?.removeItem(this.keyOf(pending));
  }

  /** Returns what is kept, other than some that are known. Their tab may be closed, or merely offline. */
  takeOver(known: readonly PendingId[]): Pending[] {
    const own = new Set(known.map((pending) => this.keyOf(pending)));
    const keys = this.keys().filter((key) => !own.has(key));
    const found = keys.flatMap((key) => parsed(this.storage?.getItem(key)) ?? []);
    return found.length > 0 && this.write(takeoverKey, newId()) ? found : [];
  }

  private keyOf({ client, seq }: PendingId): string {
    return `${this.prefix}${client}.${seq}`;
  }

  private keys(): string[] {
    const all = Array.from({ length: this.storage?.length ?? 0 }, (_, i) => this.storage?.key(i) ?? "");
    return all.filter((key) => key.startsWith(this.prefix));
  }

  private write(key: string, text: string): boolean {
    try {
      this.storage?.setItem(key, text);
      return this.storage !== undefined;
    } catch {
      return false;
    }
  }
}

function parsed(text: string | null | undefined): Pending | undefined {
  const pending = parseJson(text ?? "") as Pending | undefined;
  return pending?.client && pending.seq && pending.command?.type ? pending : undefined;
}
