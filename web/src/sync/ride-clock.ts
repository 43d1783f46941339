import { clamp } from "../core/math/clamp";
import type { Clock } from "./messages.generated";

/** How many of the latest pings the estimate rests on. */
export const pingsKept = 32;
/** The most that the estimate gains or loses in a second, so that the train never jumps or runs backwards. */
const slewRate = 0.05;
/** An error, in seconds, too large to be worth slewing, as after the computer has slept. */
const stepError = 0.5;

/** This browser's estimate of the server's ride clock. All times are in seconds. */
export class RideClock {
  /** How long the latest ping took. */
  roundTrip: number | undefined;

  private clock: Clock = { epoch: 0, playing: false, time: 0, at: 0 };
  /** The offset is the server's stopwatch less ours. A trip out bounds it from above, and one back from below. */
  private upperBounds: number[] = [];
  private lowerBounds: number[] = [];
  private targetOffset = 0;
  private offset = 0;
  private slewedAt = 0;

  /** `localNow` is any steady clock. */
  constructor(readonly localNow: () => number) {}

  get playing(): boolean {
    return this.clock.playing;
  }

  get epoch(): number {
    return this.clock.epoch;
  }

  /** Whether a ping has come back. Until then it is late by the snapshot's whole way here. */
  get isEstimated(): boolean {
    return this.upperBounds.length > 0;
  }

  /** Takes a new connection's clock. In the same epoch the stopwatch is the same, and its estimate holds. */
  reset(clock: Clock): void {
    const isSameRoom = this.isEstimated && clock.epoch === this.clock.epoch;
    this.clock = clock;
    if (!isSameRoom) {
      this.slewedAt = this.localNow();
      this.offset = clock.at - this.slewedAt;
      this.targetOffset = this.offset;
      this.upperBounds = [];
      this.lowerBounds = [this.offset];
    }
  }

  set(clock: Clock): void {
    this.clock = clock;
  }

  /** Queueing only ever adds delay, so the quickest trip each way is the truest. */
  addPing(sent: number, serverAt: number): void {
    this.slew();
    const upperBound = serverAt - sent;
    const lowerBound = serverAt - this.localNow();
    const isFirst = !this.isEstimated;
    this.roundTrip = upperBound - lowerBound;

    // Bounds that cross mean that one of the clocks has jumped, and the old pings are void.
    const crossing = Math.max(lowerBound - Math.min(...this.upperBounds), Math.max(...this.lowerBounds) - upperBound);
    if (crossing > stepError) {
      this.upperBounds = [];
      this.lowerBounds = [];
    }
    this.upperBounds = [...this.upperBounds, upperBound].slice(-pingsKept);
    this.lowerBounds = [...this.lowerBounds, lowerBound].slice(-pingsKept);

    this.targetOffset = (Math.min(...this.upperBounds) + Math.max(...this.lowerBounds)) / 2;
    if (isFirst || Math.abs(this.targetOffset - this.offset) > stepError) {
      this.offset = this.targetOffset;
    }
  }

  /** The ride time. */
  now(): number {
    const { playing, time, at } = this.clock;
    const stopwatch = this.stopwatch();
    return playing ? time + Math.max(stopwatch - at, 0) : time;
  }

  /** The room's own time, which never pauses. */
  stopwatch(): number {
    return this.slew() + this.offset;
  }

  /** Moves the offset towards its target, and returns the local time. */
  private slew(): number {
    const now = this.localNow();
    const maximum = (now - this.slewedAt) * slewRate;
    this.offset += clamp(this.targetOffset - this.offset, -maximum, maximum);
    this.slewedAt = now;
    return now;
  }
}
