// What the designer is told of the server's answers, and of what others do.

import { counted, listed } from "../../core/format/plurals";
import type { Changed, Fault } from "../../sync/messages.generated";
import type { LateStep } from "../../sync/offline-results";
import type { Editor } from "../state/editor";
import { OverwriteNotice } from "./overwrite-notices";

const mostSpelledOut = 5;

/** Puts the server's words, which are for whoever wrote the command, in a designer's. */
export function causeOfRefusal({ code, message }: Fault): string {
  const [, gone] = (code === "missing" && /(?:there is|has) no (?!revision)(\w+) "/.exec(message)) || [];
  return gone ? `a ${gone} that it needs has been deleted` : message.replace(/^ops\[\d+\](\.fields\.|: )/, "");
}

export function reportNews(editor: Editor): void {
  const { notices, replica } = editor;
  const rolledBack = "The server now has an earlier version of this layout than it had, as after a backup is restored";
  replica.outbox.caughtUp.subscribe((steps) => reportCatchUp(steps, editor));
  replica.theirChange.subscribe(reporterOfTheirs(editor));
  replica.rollbacks.subscribe((count) => count > 0 && notices.insist(rolledBack));
}

function reportCatchUp(steps: readonly LateStep[], editor: Editor): void {
  const { notices } = editor;
  const refused = steps.flatMap(({ label, error }) => (error ? `${label} (${causeOfRefusal(error)})` : []));
  const replacing = steps.filter(({ overwritten }) => overwritten.length > 0);
  const share = ({ length }: readonly unknown[]) =>
    steps.length === 1 ? "An edit" : `${length} of ${counted(steps.length, "edit")}`;

  if (refused.length > 0) {
    notices.insist(`${share(refused)} made offline could not be applied: ${listed(refused, mostSpelledOut)}`);
  }
  if (replacing.length > 0) {
    const losses = replacing.flatMap(({ overwritten }) => overwritten);
    const whose = [...new Set(losses.map(({ name }) => name ?? "someone"))].join(" and ");
    const labels = replacing.map(({ label }) => label);
    const text = `${share(replacing)} made offline replaced newer work by ${whose}: ${listed(labels, mostSpelledOut)}`;
    const ops = losses.toReversed().flatMap((loss) => loss.ops);
    new OverwriteNotice(editor, "Restore theirs").show(text, ops);
  }
  if (steps.length > 0 && refused.length + replacing.length === 0) {
    notices.say(`Saved ${counted(steps.length, "edit")} that had been waiting`);
  }
}

/** Someone's late edits arrive one by one, and share a notice. */
function reporterOfTheirs(editor: Editor): (change: Changed | undefined) => void {
  const noticeByAuthor = new Map<string, OverwriteNotice>();
  return (change) => {
    const own = change?.overwritten?.find(({ id }) => id === editor.replica.surroundings.author);
    const who = change?.authorName ?? "Someone";
    if (change && own) {
      const notice = noticeByAuthor.get(change.author) ?? new OverwriteNotice(editor, "Restore mine");
      noticeByAuthor.set(change.author, notice);
      notice.show(`${who} is back with edits made offline, which replaced some of yours`, own.ops);
    } else if (change?.action === "restore") {
      editor.notices.insist(`${who} restored an earlier version of the layout. The history has what it replaced`);
    }
  };
}
