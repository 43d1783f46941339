import type { ServerMessage } from "./messages.generated";

/** One connection, as far as the link needs it. */
export interface Socket {
  send(text: string): void;
  close(): void;
}

export type Dial = (events: { message(text: string): void; close(): void }) => Socket;

export interface LinkEvents {
  message(message: ServerMessage): void;
  down(): void;
}

// In milliseconds.
const burstInterval = 60;
const heartbeatInterval = 5000;
/** Longer than the server may be busy with one large command, since it reads pings in turn. */
const answerPatience = 8000;
const snapshotPatience = 30_000;
const firstRetry = 250;
const longestRetry = 3000;

/** The pings that follow a snapshot, so that the clock is good at once. */
const burstPings = 8;

/** A connection that pings, notices when it is dead, and dials again. */
export class Link {
  private socket: Socket | undefined;
  /** The next ping, the deadline for an answer, or the next dial. */
  private timer: ReturnType<typeof setTimeout> | undefined;
  private pings = 0;
  private failures = 0;

  constructor(
    private readonly dial: Dial,
    private readonly localNow: () => number,
    private readonly events: LinkEvents,
  ) {}

  open(): void {
    // A socket that was given up on may still report, and must not be heard.
    const socket = this.dial({
      message: (text) => this.socket === socket && this.receive(JSON.parse(text) as ServerMessage),
      close: () => this.socket === socket && this.drop(),
    });
    this.socket = socket;
    this.after(snapshotPatience, () => this.drop());
  }

  close(): void {
    clearTimeout(this.timer);
    const socket = this.socket;
    this.socket = undefined;
    socket?.close();
  }

  send(text: string): void {
    this.socket?.send(text);
  }

  private receive(message: ServerMessage): void {
    this.events.message(message);
    if (message.type === "snapshot") {
      this.pings = 0;
      this.ping();
    } else if (message.type === "pong") {
      const settled = this.pings >= burstPings;
      this.failures = settled ? 0 : this.failures;
      this.after(settled ? heartbeatInterval : burstInterval, () => this.ping());
    }
  }

  private ping(): void {
    this.pings += 1;
    this.after(answerPatience, () => this.drop());
    this.send(JSON.stringify({ type: "ping", sent: this.localNow() }));
  }

  private drop(): void {
    this.close();
    this.after(Math.min(firstRetry * 2 ** this.failures, longestRetry), () => this.open());
    this.failures += 1;
    this.events.down();
  }

  private after(delay: number, work: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(work, delay);
  }
}
