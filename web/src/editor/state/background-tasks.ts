import { type Signal, signal } from "@preact/signals";
import { clamp } from "../../core/math/clamp";

/** A job yields this while it waits for something, and is then left alone until the next frame. */
export const nextFrame = Symbol("next frame");

/** Work that can be paused wherever it yields, so that no layout is large enough to hold up a frame. */
export type Job<T> = Generator<unknown, T, undefined>;

/** All tasks together take a third of a frame, within these bounds in seconds. Slow frames would else starve them. */
const frameBudget = { min: 0.005, max: 0.04 };
/** A job that is out of date is finished if it is younger than this many frames, so that results follow a drag. */
const maxStaleFrames = 20;
const lateAfterFrames = 8;

/** There are no frames outside a browser. */
const requestFrame: (work: () => void) => unknown = globalThis.requestAnimationFrame ?? setTimeout;

type Task = Pick<BackgroundTask<unknown>, "work">;

/** Shares a part of each frame among the tasks that have work to do. */
export class TaskRunner {
  private readonly queue = new Set<Task>();
  private requested = false;

  /** `now` is any steady clock, in seconds. */
  constructor(private readonly now: () => number) {}

  add(task: Task): void {
    this.queue.add(task);
    if (!this.requested) {
      this.requested = true;
      const requestedAt = this.now();
      requestFrame(() => this.work(clamp((this.now() - requestedAt) / 2, frameBudget.min, frameBudget.max)));
    }
  }

  private work(budget: number): void {
    const tasks = [...this.queue];
    const deadline = this.now() + budget;
    this.queue.clear();
    this.requested = false;

    // Each has an even share of what those before it have left.
    for (const [i, task] of tasks.entries()) {
      const now = this.now();
      const until = now + (deadline - now) / (tasks.length - i);
      task.work(() => this.now() < until);
    }
  }
}

/** Keeps one result up to date. The last result stands until the next is ready. */
export class BackgroundTask<T> {
  readonly result: Signal<T | undefined>;
  /** Whether the result has been out of date for long enough to be noticed. */
  readonly late = signal(false);

  private running: Job<T> | undefined;
  private waiting: Job<T> | undefined;
  private age = 0;

  constructor(
    private readonly runner: TaskRunner,
    /** Called when the result gains its first subscriber, and when it loses its last. */
    watching?: { watched(): void; unwatched(): void },
  ) {
    this.result = signal<T | undefined>(undefined, watching);
  }

  /** Takes the place of any job that has not begun. */
  start(job: Job<T>): void {
    this.waiting = job;
    this.runner.add(this);
  }

  clear(): void {
    this.running = undefined;
    this.waiting = undefined;
    this.result.value = undefined;
    this.late.value = false;
  }

  /** Takes at least one step, and more for as long as there is time. */
  work(hasTime: () => boolean): void {
    if (this.waiting && (!this.running || this.age > maxStaleFrames)) {
      this.running = this.waiting;
      this.waiting = undefined;
      this.age = 0;
    }
    this.age += 1;

    let step = this.running?.next();
    while (step && !step.done && step.value !== nextFrame && hasTime()) {
      step = this.running?.next();
    }
    if (step?.done) {
      this.running = undefined;
      this.result.value = step.value;
    }
    this.late.value = this.running !== undefined && (this.late.peek() || this.age > lateAfterFrames);
    if (this.running || this.waiting) {
      this.runner.add(this);
    }
  }
}
