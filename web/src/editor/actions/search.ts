import { keyOf, listNames, namedKinds } from "../../core/document/key";
import type { Editor } from "../state/editor";
import { type Action, whyBlocked } from "./action";
import { actionGroups } from "./action-groups";
import { viewActions } from "./view";

interface SearchResult {
  readonly action: Action;
  readonly group: string;
}

const maxRecords = 20;

/** The actions that have every typed word in them, best first, and then the records with such a name. */
export function search(typed: string, editor: Editor): SearchResult[] {
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const hasAll = (text: string) => words.every((word) => text.toLowerCase().includes(word));

  const ranked = Object.entries(actionGroups).flatMap(([group, actions]) =>
    actions.flatMap((action) => {
      const { label } = action;
      const texts = [label.slice(0, typed.trim().length), label, `${group} ${label} ${action.help?.(editor) ?? ""}`];
      const closeness = texts.findIndex(hasAll);
      // What can be done now comes before what is as good a match and cannot.
      return closeness < 0 ? [] : [{ action, group, rank: closeness * 2 + (whyBlocked(action, editor) ? 1 : 0) }];
    }),
  );
  const records = words.length > 0 ? recordsNamed(hasAll, editor) : [];
  return [...ranked.sort((a, b) => a.rank - b.rank), ...records];
}

function recordsNamed(matches: (name: string) => boolean, { layout }: Editor): SearchResult[] {
  const found = namedKinds.flatMap((kind) => {
    const records: readonly { id: string; name: string }[] = layout[listNames[kind]];
    return records.filter(({ name }) => matches(name)).map(({ id, name }) => ({ key: keyOf(kind, id), name }));
  });
  return found.slice(0, maxRecords).map(({ key, name }) => {
    const run = (editor: Editor): void => {
      editor.selection.set([key]);
      viewActions.frameSelection.run(editor);
    };
    return { action: { label: name, run }, group: `Go to ${key.kind}` };
  });
}
