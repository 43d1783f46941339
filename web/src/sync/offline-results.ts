import { type Command, gestureOf, labelOf, type Outcome } from "./command";
import type { Fault, Overwritten } from "./messages.generated";

/** What became of an edit that waited out a lost connection. A drag counts as one. */
export interface LateStep {
  readonly label: string;
  readonly error?: Fault;
  /** Whose newer work it replaced. */
  readonly overwritten: readonly Overwritten[];
}

/** Tallies those edits' answers, so that the designer is told once and not for each. */
export class Backlog {
  private readonly steps = new Map<unknown, LateStep>();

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

  /** Gives the tally, and starts afresh. */
  take(): LateStep[] {
    const steps = [...this.steps.values()];
    this.steps.clear();
    return steps;
  }
}
