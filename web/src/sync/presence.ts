import { signal } from "@preact/signals";
import type { Peer, Snapshot } from "./messages.generated";

/** What a tab shares about its user. */
export type Presence = Pick<Peer, "name" | "cursor" | "camera" | "following" | "selection">;

/** In milliseconds. */
const sendInterval = 50;

/** Tracks who else is in the layout, and sends them this tab's presence. */
export class PresenceSync {
  readonly you = signal<Peer | undefined>(undefined);
  readonly others = signal<ReadonlyMap<string, Peer>>(new Map());

  private describe: (() => Presence) | undefined;
  private lastSent: { name?: string; selection?: unknown; text?: string } = {};
  private isStale = false;
  private pause: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly send: (text: string) => void) {}

  /** Says that this tab's presence has changed. `describe` is asked only when it is next sent. */
  publish(describe: () => Presence): void {
    this.describe = describe;
    this.isStale = true;
    this.sendIfDue();
  }

  connect({ you, peers = [] }: Snapshot): void {
    this.you.value = you;
    this.others.value = new Map(peers.map((peer) => [peer.id, peer]));
    this.lastSent = { name: you?.name };
    this.isStale = true;
    this.sendIfDue();
  }

  disconnect(): void {
    this.others.value = new Map();
    this.lastSent = {};
  }

  update(peer: Peer): void {
    const known = this.others.value.get(peer.id);
    const selection = peer.selection ?? known?.selection;
    this.others.value = new Map(this.others.value).set(peer.id, { ...peer, selection });
    this.sendIfDue();
  }

  remove(id: string): void {
    const others = new Map(this.others.value);
    others.delete(id);
    this.others.value = others;
  }

  private sendIfDue(): void {
    if (!this.isStale || this.pause !== undefined || this.lastSent.name === undefined || !this.describe) {
      return;
    }
    this.pause = setTimeout(() => {
      this.pause = undefined;
      this.isStale = this.isStale && !this.transmit();
    }, sendInterval);
  }

  /**
   * Sends the presence, and returns false if it did not. Someone who is alone sends only their name, which the
   * layout list and the history show.
   */
  private transmit(): boolean {
    const presence = this.lastSent.name === undefined ? undefined : this.describe?.();
    if (!presence || (this.others.value.size === 0 && presence.name === this.lastSent.name)) {
      return false;
    }

    const { selection, ...rest } = presence;
    const text = JSON.stringify(rest);
    const newSelection = selection === this.lastSent.selection ? undefined : selection;
    if (newSelection || text !== this.lastSent.text) {
      this.send(JSON.stringify({ type: "presence", ...rest, selection: newSelection }));
    }
    this.lastSent = { name: presence.name, selection, text };
    return true;
  }
}
