import { signal } from "@preact/signals";
import type { Dial } from "./connection";

/** A bad network of the designer's choosing, between this browser and the server. Times are in milliseconds. */
export class NetworkImpairment {
  /** Added to the round trip, half each way. */
  readonly latency = signal(0);
  /** Each message takes from 0 to this much longer, each way. */
  readonly jitter = signal(0);
  /** No connection can be had. */
  readonly isCut = signal(false);
  private stalledUntil = 0;

  constructor(
    private readonly localNow: () => number,
    private readonly random: () => number = Math.random,
  ) {}

  /** Holds up every message for a while, as a lost packet does. They then arrive in a bunch. */
  stall(duration: number): void {
    this.stalledUntil = this.now + duration;
  }

  apply(dial: Dial): Dial {
    return (events) => {
      if (this.isCut.peek()) {
        setTimeout(() => events.close());
        return { send: () => undefined, close: () => undefined };
      }

      const [up, down] = [this.delayQueue(), this.delayQueue()];
      const socket = dial({
        message: (text) => down(() => events.message(text)),
        close: () => down(() => events.close()),
      });
      const unsubscribe = this.isCut.subscribe((isCut) => isCut && setTimeout(() => events.close()));
      return {
        send: (text) => up(() => socket.send(text)),
        close: () => {
          unsubscribe();
          up(() => socket.close());
        },
      };
    };
  }

  private get now(): number {
    return this.localNow() * 1000;
  }

  /** One direction of a connection. As in TCP, nothing overtakes. */
  private delayQueue(): (deliver: () => void) => void {
    const waiting: { due: number; deliver(): void }[] = [];
    const release = (): void => {
      while (waiting[0] && waiting[0].due <= this.now) {
        waiting.shift()?.deliver();
      }
      if (waiting[0]) {
        setTimeout(release, Math.ceil(waiting[0].due - this.now));
      }
    };

    return (deliver) => {
      const delay = this.latency.peek() / 2 + this.jitter.peek() * this.random();
      const due = Math.max(this.now, this.stalledUntil) + delay;
      if (waiting.length === 0 && due <= this.now) {
        deliver();
      } else if (waiting.push({ due, deliver }) === 1) {
        release();
      }
    };
  }
}
