import type { Browser } from "../state/browser";
import { browserStorage } from "../state/local-storage";

const storageKey = "monorail.clipboard";

/** What was last copied, as layout JSON. The system gets it too, but gives it back only on the paste key. */
export class Clipboard {
  private copied: string | undefined;

  constructor(private readonly browser: Browser) {}

  get text(): string | undefined {
    return browserStorage()?.getItem(storageKey) ?? this.copied;
  }

  write(text: string): void {
    this.copied = text;
    void this.browser.copyText(text);
    try {
      localStorage.removeItem(storageKey);
      localStorage.setItem(storageKey, text);
    } catch {
      // Too large to store. The paste key still has it.
    }
  }
}
