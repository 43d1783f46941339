import { applyOps } from "../core/document/apply";
import { emptyLayout } from "../core/document/defaults";
import type { Op } from "../core/document/op";
import type { Layout } from "../core/document/records.generated";
import { sameValue } from "../core/document/same-value";
import { bakeLine, type Line } from "../core/ride/line";
import type { Diff } from "./messages.generated";

const predictionsKept = 8;

export const noLine = bakeLine(emptyLayout);

/** The layout that the server has confirmed, and the one that pending edits will make of it. Both are baked. */
export class Prediction {
  confirmed = noLine;
  predicted = noLine;
  /** The last few predictions. In a drag, the server confirms one of them while later ones are pending. */
  private recent: readonly Line[] = [];

  edit(ops: readonly Op[]): void {
    this.predicted = bakeLine(applyOps(this.predicted.layout, ops), this.predicted);
    this.recent = [...this.recent, this.predicted].slice(-predictionsKept);
  }

  /** What a change from the server makes of the confirmed layout. */
  confirmedAfter(diffs: readonly Diff[]): Layout {
    return applyOps(this.confirmed.layout, diffs.map(opOf));
  }

  /** Takes a layout as confirmed, and leaves the prediction as it is. */
  confirm(layout: Layout): void {
    this.confirmed = bakeLine(layout, this.confirmed);
  }

  /** Takes a layout as confirmed, and puts the pending edits back on top of it. */
  rebase(layout: Layout, pending: readonly (readonly Op[])[]): void {
    const predicted = pending.reduce(applyOps, layout);
    // The server mostly does just what was predicted, and then all that was worked out from the prediction still holds.
    if (!sameValue(predicted, this.predicted.layout)) {
      this.predicted = bakeLine(predicted, this.predicted);
    }
    this.recent = pending.length === 0 ? [] : this.recent;
    const foreseen = pending.length === 0 ? this.predicted : this.recent.find((line) => sameValue(line.layout, layout));
    this.confirmed = foreseen ?? bakeLine(layout, this.confirmed);
  }
}

function opOf({ kind, track, id, before, after }: Diff): Op {
  const key = { kind: kind as Op["kind"], track, id };
  if (!after) {
    return { op: "delete", ...key };
  }
  return { op: before ? "set" : "create", ...key, fields: after };
}
