import { signal } from "@preact/signals";

export interface Notice {
  readonly id: number;
  readonly text: string;
  readonly tone: "done" | "problem";
}

const mostShown = 3;
const lifetimes = { done: 4000, problem: 9000 };

/** The short reports that say what a button did, or why it could not. */
export class Notices {
  readonly shown = signal<readonly Notice[]>([]);
  private nextId = 1;

  say(text: string, tone: Notice["tone"] = "done", lifetime = lifetimes[tone]): void {
    const notice = { id: this.nextId++, text: text.charAt(0).toUpperCase() + text.slice(1), tone };
    // Problems stay to be read, but a report of success is out of date once there is another.
    const isStale = (other: Notice) => other.text === notice.text || (other.tone === "done" && tone === "done");
    const others = this.shown.value.filter((other) => !isStale(other));
    this.shown.value = [...others, notice].slice(-mostShown);
    setTimeout(() => this.dismiss(notice.id), lifetime);
  }

  /** Says why something cannot be done just now. That is soon out of date, so it does not stay long. */
  refuse(reason: string): void {
    this.say(reason, "problem", lifetimes.done);
  }

  dismiss(id: number): void {
    this.shown.value = this.shown.value.filter((notice) => notice.id !== id);
  }
}
