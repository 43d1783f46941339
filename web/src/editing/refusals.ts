import type { CatchUp } from "../sync/backlog";
import type { Fault } from "../sync/messages.generated";
import type { Notices } from "./notices";
import { counted } from "./units";

const mostSpelledOut = 5;

/** Puts the server's words, which are for whoever wrote the command, in a designer's. */
export function causeOfRefusal({ code, message }: Fault): string {
  const [, gone] = (code === "missing" && /(?:there is|has) no (?!revision)(\w+) "/.exec(message)) || [];
  return gone ? `a ${gone} that it needs has been deleted` : message.replace(/^ops\[\d+\](\.fields\.|: )/, "");
}

export function reportCatchUp({ count, refused }: CatchUp, notices: Notices): void {
  if (refused.length === 0) {
    notices.say(`Saved ${counted(count, "edit")} that had been waiting`);
    return;
  }

  const causes = refused.slice(0, mostSpelledOut).map(({ label, error }) => `${label} (${causeOfRefusal(error)})`);
  const rest = refused.length > mostSpelledOut ? `; and ${refused.length - mostSpelledOut} more` : "";
  const share = count === 1 ? "An edit" : `${refused.length} of ${counted(count, "edit")}`;
  notices.insist(`${share} made offline could not be applied: ${causes.join("; ")}${rest}`);
}
