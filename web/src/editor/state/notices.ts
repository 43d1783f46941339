import { signal } from "@preact/signals";

export interface Notice {
  readonly id: number;
  readonly text: string;
  readonly tone: "done" | "problem";
  readonly link?: { readonly label: string; readonly href: string };
  readonly button?: { readonly label: string; run(): void };
  /** It stays until it is dismissed. */
  readonly lasting?: boolean;
}

const mostShown = 3;
const lifetimes = { done: 4000, problem: 9000 };

/** The short reports that say what a button did, or why it could not. */
export class Notices {
  readonly shown = signal<readonly Notice[]>([]);
  private nextId = 1;

  say(text: string, tone: Notice["tone"] = "done", lifetime = lifetimes[tone]): void {
    const id = this.show({ text, tone });
    setTimeout(() => this.dismiss(id), lifetime);
  }

  /** Says what must not be missed, though the designer was away when it happened. */
  insist(text: string, button?: Notice["button"]): number {
    return this.show({ text, tone: "problem", button, lasting: true });
  }

  offer(text: string, link: Notice["link"]): void {
    this.show({ text, tone: "done", link, lasting: true });
  }

  /** Says why something cannot be done just now. That is soon out of date, so it does not stay long. */
  refuse(reason: string): void {
    this.say(reason, "problem", lifetimes.done);
  }

  isShown(id: number | undefined): boolean {
    return this.shown.peek().some((notice) => notice.id === id);
  }

  dismiss(id: number | undefined): void {
    this.shown.value = this.shown.peek().filter((notice) => notice.id !== id);
  }

  private show(given: Omit<Notice, "id">): number {
    const notice = { ...given, id: this.nextId++, text: given.text.charAt(0).toUpperCase() + given.text.slice(1) };
    // Problems stay to be read, but a report of success is out of date once there is another.
    const isRepeat = (other: Notice) => other.text === notice.text && !other.button;
    const isStale = (other: Notice) => isRepeat(other) || (other.tone === "done" && notice.tone === "done");
    const all = [...this.shown.value.filter((other) => !isStale(other)), notice];
    this.shown.value = all.filter(({ lasting }, i) => lasting || i >= all.length - mostShown);
    return notice.id;
  }
}
