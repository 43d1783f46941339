import { type Command, gestureOf, labelOf, type Outcome } from "./command";
import type { Fault, Overwritten } from "./messages.generated";

/** The result of an edit that was made offline. A drag counts as one edit. */
export interface OfflineResult {
  readonly label: string;
  readonly error?: Fault;
  /** Whose newer work it replaced. */
  readonly overwritten: readonly Overwritten[];
}

/** Collects the results of offline edits, so that the designer gets one notice for all of them. */
export class OfflineResults {
  private readonly steps = new Map<unknown, OfflineResult>();

  add(command: Command, outcome: Outcome): void {
    if (command.type === "cancel") {
      return;
    }
    const key = gestureOf(command) ?? command;
    const step = this.steps.get(key) ?? { label: labelOf(command), overwritten: [] };
    if ("error" in outcome) {
      this.steps.set(key, { ...step, error: outcome.error });
    } else {
      this.steps.set(key, { ...step, overwritten: [...step.overwritten, ...(outcome.reply.overwritten ?? [])] });
    }
  }

  /** Returns the results, and clears them. */
  take(): OfflineResult[] {
    const steps = [...this.steps.values()];
    this.steps.clear();
    return steps;
  }
}
