// What the designer is told of the server's answers, and of what others do.

import type { LateStep } from "../sync/backlog";
import type { Changed, Fault } from "../sync/messages.generated";
import type { Replica } from "../sync/replica";
import { counted, listed } from "../words/counting";
import type { Notices } from "./notices";

const mostSpelledOut = 5;

/** Puts the server's words, which are for whoever wrote the command, in a designer's. */
export function causeOfRefusal({ code, message }: Fault): string {
  const [, gone] = (code === "missing" && /(?:there is|has) no (?!revision)(\w+) "/.exec(message)) || [];
  return gone ? `a ${gone} that it needs has been deleted` : message.replace(/^ops\[\d+\](\.fields\.|: )/, "");
}

export function reportNews(replica: Replica, notices: Notices): void {
  const { outbox, theirChange, rollbacks, surroundings } = replica;
  const rolledBack = "The server now has an earlier version of this layout than it had, as after a backup is restored";
  outbox.caughtUp.subscribe((steps) => reportCatchUp(steps, notices));
  theirChange.subscribe((change) => change && reportTheirs(change, surroundings.author, notices));
  rollbacks.subscribe((count) => count > 0 && notices.insist(rolledBack));
}

function reportCatchUp(steps: readonly LateStep[], notices: Notices): void {
  const refused = steps.flatMap(({ label, error }) => (error ? `${label} (${causeOfRefusal(error)})` : []));
  const replacing = steps.filter(({ overwritten }) => overwritten.length > 0);
  const share = ({ length }: readonly unknown[]) =>
    steps.length === 1 ? "An edit" : `${length} of ${counted(steps.length, "edit")}`;

  if (refused.length > 0) {
    notices.insist(`${share(refused)} made offline could not be applied: ${listed(refused, mostSpelledOut)}`);
  }
  if (replacing.length > 0) {
    const names = replacing.flatMap(({ overwritten }) => overwritten.map(({ name }) => name ?? "someone"));
    const labels = replacing.map(({ label }) => label);
    const what = listed(labels, mostSpelledOut);
    const whose = [...new Set(names)].join(" and ");
    notices.insist(`${share(replacing)} made offline replaced newer work by ${whose}: ${what}. Undo gives it back`);
  }
  if (steps.length > 0 && refused.length + replacing.length === 0) {
    notices.say(`Saved ${counted(steps.length, "edit")} that had been waiting`);
  }
}

function reportTheirs({ action, overwritten, authorName = "Someone" }: Changed, own: string, notices: Notices): void {
  if (overwritten?.some(({ id }) => id === own)) {
    notices.insist(`${authorName} is back with edits made offline, which replaced some of yours. The history has both`);
  } else if (action === "restore") {
    notices.insist(`${authorName} restored an earlier version of the layout. The history has what it replaced`);
  }
}
