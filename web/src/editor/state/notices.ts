import { signal } from "@preact/signals";

interface Notice {
  readonly id: number;
  readonly text: string;
  readonly tone: "done" | "problem";
  readonly link?: { readonly label: string; readonly href: string };
  readonly button?: { readonly label: string; run(): void };
  /** It stays until it is dismissed. */
  readonly persistent?: boolean;
}

const maxShown = 3;
const lifetimes = { done: 4000, problem: 9000, offer: 15_000 };

/** The short reports that say what a button did, or why it could not. */
export class Notices {
  readonly shown = signal<readonly Notice[]>([]);
  private nextId = 1;

  show(text: string, tone: Notice["tone"] = "done", lifetime = lifetimes[tone]): number {
    const id = this.add({ text, tone });
    setTimeout(() => this.dismiss(id), lifetime);
    return id;
  }

  /** Shows a problem until it is dismissed, since the designer may be away when it happens. */
  showPersistent(text: string, button?: Notice["button"]): number {
    return this.add({ text, tone: "problem", button, persistent: true });
  }

  /** Shows news with a button, for long enough to reach it. */
  showOffer(text: string, button: Notice["button"]): void {
    const id = this.add({ text, tone: "done", button });
    setTimeout(() => this.dismiss(id), lifetimes.offer);
  }

  showLink(text: string, link: Notice["link"]): void {
    this.add({ text, tone: "done", link, persistent: true });
  }

  /** Shows why something cannot be done just now. That is soon out of date, so it is shown briefly. */
  showRefusal(reason: string): void {
    this.show(reason, "problem", lifetimes.done);
  }

  isShown(id: number | undefined): boolean {
    return this.shown.peek().some((notice) => notice.id === id);
  }

  dismiss(id: number | undefined): void {
    this.shown.value = this.shown.peek().filter((notice) => notice.id !== id);
  }

  private add(given: Omit<Notice, "id">): number {
    const notice = { ...given, id: this.nextId++, text: given.text.charAt(0).toUpperCase() + given.text.slice(1) };
    // Problems stay to be read, but a report of success is out of date once there is another.
    const isRepeat = (other: Notice) => other.text === notice.text && !other.button;
    const isStale = (other: Notice) => isRepeat(other) || (other.tone === "done" && notice.tone === "done");
    const all = [...this.shown.value.filter((other) => !isStale(other)), notice];
    this.shown.value = all.filter(({ persistent }, i) => persistent || i >= all.length - maxShown);
    return notice.id;
  }
}
