import { signal } from "@preact/signals";
import { causeOf, type Purpose, type Upload, type Watch } from "../../sync/http";
import type { Notices } from "../state/notices";

export interface Transfer {
  readonly id: number;
  readonly name: string;
  /** From 0 to 1. */
  readonly share: number;
  cancel(): void;
}

export type Send = (file: File, purpose: Purpose, watch: Watch) => Promise<Upload>;

/** The files that are on their way to the server. */
export class Uploads {
  readonly transfers = signal<readonly Transfer[]>([]);
  private nextId = 1;

  constructor(
    private readonly send: Send,
    private readonly notices: Notices,
  ) {}

  /** Gives what the server made of a file. If it is refused or cancelled, the designer is told and it gives nothing. */
  async add(file: File, purpose: Purpose): Promise<Upload | undefined> {
    const stop = new AbortController();
    const id = this.nextId++;
    const progress = (share: number): void => {
      this.transfers.value = this.transfers.value.map((other) => (other.id === id ? { ...other, share } : other));
    };
    this.transfers.value = [...this.transfers.value, { id, name: file.name, share: 0, cancel: () => stop.abort() }];

    try {
      return await this.send(file, purpose, { signal: stop.signal, progress });
    } catch (error) {
      this.notices.say(`“${file.name}” was not added: ${causeOf(error)}`, stop.signal.aborted ? "done" : "problem");
      return undefined;
    } finally {
      this.transfers.value = this.transfers.value.filter((other) => other.id !== id);
    }
  }
}
