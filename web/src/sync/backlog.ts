import { type Command, gestureOf, labelOf, type Outcome } from "./command";
import type { Fault } from "./messages.generated";

/** What became of the edits that waited out a lost connection. A drag counts as one. */
export interface CatchUp {
  readonly count: number;
  readonly refused: readonly { readonly label: string; readonly error: Fault }[];
}

/** Tallies those edits' answers, so that the designer is told once and not for each. */
export class Backlog {
  private readonly steps = new Map<unknown, { label: string; error?: Fault }>();

  add(command: Command, outcome: Outcome): void {
    const step = gestureOf(command) ?? command;
    const error = "error" in outcome ? outcome.error : this.steps.get(step)?.error;
    this.steps.set(step, { label: labelOf(command), error });
  }

  /** Gives the tally, and starts afresh. */
  take(): CatchUp {
    const steps = [...this.steps.values()];
    this.steps.clear();
    return { count: steps.length, refused: steps.flatMap(({ label, error }) => (error ? [{ label, error }] : [])) };
  }
}
