import type { ItemUsed } from "../../sync/messages.generated";

export type Item = ItemUsed["item"];

/** What the server last said of this rider's cooldowns. It alone knows their lengths, and enforces them. */
export class Cooldowns {
  private readonly waits = new Map<string, { readonly until: number; readonly whole: number }>();

  /** `now` is any steady clock, in seconds. */
  constructor(private readonly now: () => number) {}

  set(cooldowns: ItemUsed["cooldowns"]): void {
    for (const [item, seconds] of Object.entries(cooldowns)) {
      // A cooldown that is still running keeps its total, so that its indicator does not start again.
      const continues = seconds <= this.left(item) + 0.2;
      const whole = Math.max(seconds, continues ? (this.waits.get(item)?.whole ?? 0) : 0);
      this.waits.set(item, { until: this.now() + seconds, whole });
    }
  }

  /** In seconds. */
  left(item: string): number {
    return Math.max((this.waits.get(item)?.until ?? 0) - this.now(), 0);
  }

  /** From 1 as it starts to 0. */
  shareLeft(item: Item): number {
    return this.left(item) / (this.waits.get(item)?.whole || 1);
  }
}
