import { signal } from "@preact/signals";
import type { Peer, Snapshot } from "./messages.generated";

/** What a person tells the others of themselves. */
export type Presence = Pick<Peer, "name" | "cursor" | "camera" | "following" | "selection">;

/** In milliseconds. */
const tellingInterval = 50;

/** Who else is in the layout, and what they are told of this tab. */
export class People {
  readonly you = signal<Peer | undefined>(undefined);
  readonly others = signal<ReadonlyMap<string, Peer>>(new Map());

  private describe: (() => Presence) | undefined;
  private told: { name?: string; selection?: unknown; text?: string } = {};
  private isStale = false;
  private pause: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly send: (text: string) => void) {}

  /** Says that this tab's presence has changed. `describe` is asked only when it is next sent. */
  tell(describe: () => Presence): void {
    this.describe = describe;
    this.isStale = true;
    this.tellIfDue();
  }

  connect({ you, peers = [] }: Snapshot): void {
    this.you.value = you;
    this.others.value = new Map(peers.map((peer) => [peer.id, peer]));
    this.told = { name: you?.name };
    this.isStale = true;
    this.tellIfDue();
  }

  disconnect(): void {
    this.others.value = new Map();
    this.told = {};
  }

  update(peer: Peer): void {
    const known = this.others.value.get(peer.id);
    const selection = peer.selection ?? known?.selection;
    this.others.value = new Map(this.others.value).set(peer.id, { ...peer, selection });
    this.tellIfDue();
  }

  remove(id: string): void {
    const others = new Map(this.others.value);
    others.delete(id);
    this.others.value = others;
  }

  private tellIfDue(): void {
    if (!this.isStale || this.pause !== undefined || this.told.name === undefined || !this.describe) {
      return;
    }
    this.pause = setTimeout(() => {
      this.pause = undefined;
      this.isStale = this.isStale && !this.transmit();
    }, tellingInterval);
  }

  /** Someone who is alone sends only their name, which the list and the history show. Says whether all is told. */
  private transmit(): boolean {
    const presence = this.told.name === undefined ? undefined : this.describe?.();
    if (!presence || (this.others.value.size === 0 && presence.name === this.told.name)) {
      return false;
    }

    const { selection, ...rest } = presence;
    const text = JSON.stringify(rest);
    const newSelection = selection === this.told.selection ? undefined : selection;
    if (newSelection || text !== this.told.text) {
      this.send(JSON.stringify({ type: "presence", ...rest, selection: newSelection }));
    }
    this.told = { name: presence.name, selection, text };
    return true;
  }
}
