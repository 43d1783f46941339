import { computed, effect, signal, untracked } from "@preact/signals";
import { applyOps } from "../../core/document/apply";
import { sameItems } from "../../core/math/list";
import { bakeLine } from "../../core/ride/line";
import { ask, causeOf, routeOf } from "../../sync/http";
import type { Finding, Fix, Fixes as FixesReply } from "../../sync/messages.generated";
import { type Scheduler, Task } from "../state/background-tasks";
import type { Editor } from "../state/editor";
import { fixesOfBackdropHit } from "./backdrop-clearance-fix";
import { titleOf } from "./finding-text";
import type { Findings } from "./findings";

/** The fixes of a finding, or why they could not be had. */
export type Offer = { readonly fixes: readonly Fix[] } | { readonly problem: string };

/** The fixes of the open finding. They are asked for again whenever what they were worked out from changes. */
export class Fixes {
  /** The one that is being pointed at. */
  readonly considered = signal<Fix | undefined>(undefined);

  private readonly answer = signal<Offer | undefined>(undefined);
  private readonly retries = signal(0);
  private readonly ownSearch: Task<Fix[]>;

  /** It is undefined while they are being looked for. */
  readonly offer = computed((): Offer | undefined => {
    const fixes = this.ownSearch.result.value;
    return fixes ? { fixes } : this.answer.value;
  });

  /** The line as the fix that is being pointed at would leave it. */
  readonly preview = computed(() => {
    const fix = this.considered.value;
    return fix && bakeLine(applyOps(this.editor.layout, fix.command.ops), this.editor.line);
  });

  constructor(
    private readonly editor: Editor,
    private readonly findings: Findings,
    scheduler: Scheduler,
  ) {
    this.ownSearch = new Task(scheduler);

    let last: readonly unknown[] = [];
    const grounds = computed(() => {
      const now = this.grounds();
      if (!sameItems(last, now)) {
        // The server knows a finding by an id that changes as it moves, so there is no use in asking by an old one.
        last = editor.replica.isChecked ? now : [];
      }
      return last;
    });
    effect(() => {
      const isWanted = grounds.value.length > 0;
      return untracked(() => this.search(isWanted ? findings.open.value : undefined));
    });
  }

  retry(): void {
    this.retries.value += 1;
  }

  apply(fix: Fix): void {
    const { editor, findings } = this;
    const finding = findings.open.value;
    if (finding) {
      editor.edit(fix.command.label, fix.command.ops);
      editor.notices.say(`Fixed “${titleOf(finding)}”. Undo takes it back`);
      findings.choose(undefined);
    }
  }

  /** All that a fix depends on. It is empty while there is nothing to ask. */
  private grounds(): readonly unknown[] {
    const { line, locked } = this.editor;
    const finding = this.findings.open.value;
    const track = finding && line.track(finding.track);
    if (!finding || !track || locked) {
      return [];
    }
    const trains = line.trains.filter((train) => train.track === track);
    return [finding.id, track, line.layout.blocks, line.layout.backdrops, this.retries.value, ...trains];
  }

  /** Gives what calls the search off. */
  private search(finding: Finding | undefined): (() => void) | undefined {
    this.answer.value = undefined;
    this.considered.value = undefined;
    this.ownSearch.clear();
    if (!finding) {
      return undefined;
    }

    const obstacle = this.findings.obstacles.value.find(
      ({ backdrop }) => finding.subject === `backdrop ${backdrop.id}`,
    );
    const sweep = this.findings.sweeps().find(({ train }) => train.id === finding.train);
    if (obstacle && sweep) {
      this.ownSearch.start(fixesOfBackdropHit(finding, this.editor.line, sweep, obstacle));
      return undefined;
    }

    const asking = new AbortController();
    void ask<FixesReply>("GET", routeOf(this.editor.id, `findings/${finding.id}/fixes`), undefined, asking)
      .catch((error: unknown) => ({ problem: causeOf(error) }))
      .then((offer) => {
        this.answer.value = asking.signal.aborted ? this.answer.value : offer;
      });
    return () => asking.abort();
  }
}
