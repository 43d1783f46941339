import type { ServerMessage } from "./messages.generated";
import { pingsKept } from "./ride-clock";

/** The part of a WebSocket that a connection uses. */
export interface Socket {
  send(text: string): void;
  close(): void;
}

export type Dial = (events: { message(text: string): void; close(): void }) => Socket;

interface ConnectionEvents {
  message(message: ServerMessage): void;
  down?(): void;
}

// In milliseconds.
const burstInterval = 30;
/** The time between pings. Answering them is most of what an idle tab costs the server. */
const heartbeatInterval = 3000;
const answerTimeout = 3000;
/** After a long task, a deadline can fire before the messages that came in time are handled. */
const graceTime = 250;
const snapshotTimeout = 30_000;
const firstRetryDelay = 250;
const maxRetryDelay = 3000;

/** In characters a second. A ping queues behind earlier messages, so its timeout allows for their upload. */
const minUploadRate = 100_000;

/** A connection that pings, notices when it is dead, and dials again. */
export class Connection {
  private socket: Socket | undefined;
  /** The next ping, or the next dial. */
  private next: ReturnType<typeof setTimeout> | undefined;
  /** The timer that drops the connection if no answer comes. Any message counts as an answer. */
  private deadline: ReturnType<typeof setTimeout> | undefined;
  /** The local time by which all that was sent should have left. */
  private sentBy = 0;
  private pings = 0;
  private failures = 0;

  constructor(
    private readonly dial: Dial,
    private readonly localNow: () => number,
    private readonly events: ConnectionEvents,
  ) {}

  open(): void {
    // An abandoned socket may still fire events, which must be ignored.
    const socket = this.dial({
      message: (text) => this.socket === socket && this.receive(JSON.parse(text) as ServerMessage),
      close: () => this.socket === socket && this.drop(),
    });
    this.socket = socket;
    this.sentBy = 0;
    this.pings = 0;
    this.await(snapshotTimeout);
  }

  close(): void {
    clearTimeout(this.next);
    this.stopAwaiting();
    const socket = this.socket;
    this.socket = undefined;
    socket?.close();
  }

  send(text: string): void {
    this.sentBy = Math.max(this.sentBy, this.localNow()) + text.length / minUploadRate;
    this.socket?.send(text);
  }

  /** Sends a burst of pings, as on connecting, so that the clock is good at once. */
  measureAgain(): void {
    if (this.socket && this.pings > 0) {
      this.pings = 0;
      this.ping();
    }
  }

  private receive(message: ServerMessage): void {
    this.stopAwaiting();
    this.events.message(message);
    if (message.type === "snapshot") {
      this.ping();
    } else if (message.type === "pong" && this.pings >= pingsKept) {
      this.failures = 0;
    }
  }

  private ping(): void {
    this.pings += 1;
    clearTimeout(this.next);
    this.next = setTimeout(() => this.ping(), this.pings < pingsKept ? burstInterval : heartbeatInterval);
    this.await(answerTimeout + Math.max(this.sentBy - this.localNow(), 0) * 1000);
    this.socket?.send(JSON.stringify({ type: "ping", sent: this.localNow() }));
  }

  private drop(): void {
    this.close();
    this.next = setTimeout(() => this.open(), Math.min(firstRetryDelay * 2 ** this.failures, maxRetryDelay));
    this.failures += 1;
    this.events.down?.();
  }

  private await(timeout: number): void {
    this.deadline ??= setTimeout(() => {
      this.deadline = setTimeout(() => this.drop(), graceTime);
    }, timeout);
  }

  private stopAwaiting(): void {
    clearTimeout(this.deadline);
    this.deadline = undefined;
  }
}
