import { effect } from "@preact/signals";
import { Bookmark } from "lucide";
import { Fragment } from "preact";
import { useEffect } from "preact/hooks";
import { maxTextLength } from "../../../core/document/fields.generated";
import { formatCount } from "../../../core/format/plurals";
import { groupBy } from "../../../core/math/list";
import { teamActions } from "../../../editor/actions/team";
import type { Editor } from "../../../editor/state/editor";
import type { Moment } from "../../../sync/messages.generated";
import { ActionButton, Button, CloseButton } from "../controls/button";
import { Icon } from "../controls/icon";
import { useEditor } from "../editor-context";
import { bindLocal } from "../fields/binding";
import { Segmented } from "../fields/inputs";
import { TypedInput } from "../fields/typed-input";

/** In milliseconds. A drag would otherwise have the list read for each of its steps. */
const listingInterval = 600;

const filters = [
  { value: "all", label: "Every change" },
  { value: "named", label: "Named" },
];

export function HistoryPanel() {
  const editor = useEditor();
  const { history } = editor;
  useEffect(() => refreshOnChanges(editor), [editor]);

  const filter = bindLocal(history.namedOnly.value ? "named" : "all", (value: string) => {
    history.namedOnly.value = value === "named";
    history.page.value = undefined;
    void history.list();
  });
  const page = history.page.value;
  const names = latestNames(page?.moments ?? [], editor);

  return (
    <div class="history">
      <section class="section">
        <header>
          <h2>History</h2>
          <CloseButton toggle={teamActions.history} label="Close the history" />
        </header>
        <Segmented label="Moments to list" binding={filter} choices={filters} />
        {history.problem.value && <p class="problem sentence">{history.problem.value}.</p>}
        {page?.moments.length === 0 && <p class="quiet">Choose a moment and give it a name, to keep it for good.</p>}
      </section>
      <div class="moments">
        {[...groupBy(page?.moments ?? [], ({ time }) => dayOf(time))].map(([day, moments]) => (
          <Fragment key={day}>
            <h3>{day}</h3>
            {moments.map((moment) => (
              <MomentRow key={moment.revision} moment={moment} names={names} />
            ))}
          </Fragment>
        ))}
        {page?.more && (
          <button type="button" onClick={() => history.list(true)}>
            Show earlier changes
          </button>
        )}
      </div>
    </div>
  );
}

function refreshOnChanges({ history, replica }: Editor): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let delay = 0;
  const stop = effect(() => {
    replica.historyVersion.value;
    timer ??= setTimeout(() => {
      timer = undefined;
      void history.list();
    }, delay);
    delay = listingInterval;
  });
  return () => {
    stop();
    clearTimeout(timer);
  };
}

/** Someone who has changed their name goes by the new one throughout. */
function latestNames(moments: readonly Moment[], { replica }: Editor): ReadonlyMap<string, string> {
  const named = moments.flatMap(({ authors = [] }) => authors).filter(({ name }) => name);
  const names = new Map(named.toReversed().map(({ id, name = "" }) => [id, name]));
  return names.set(replica.environment.author, "You");
}

function dayOf(time: string): string {
  const day = new Date(time);
  const isToday = day.toDateString() === new Date().toDateString();
  return isToday ? "Today" : day.toLocaleDateString(undefined, { dateStyle: "medium" });
}

function titleOf({ label, action, steps }: Moment): string {
  if (steps > 1) {
    return formatCount(steps, "change");
  }
  return action === "undo" || action === "redo" ? `${action === "undo" ? "Undo" : "Redo"}: ${label}` : label;
}

function MomentRow({ moment, names }: { moment: Moment; names: ReadonlyMap<string, string> }) {
  const { history } = useEditor();
  const isShown = history.shown.value?.revision === moment.revision;
  const authors = (moment.authors ?? []).map(
    ({ id }) => names.get(id) ?? (id === "anonymous" ? "A script" : "Someone"),
  );
  const details = [authors.join(", "), history.subjectOf(moment)].filter(Boolean).join(" · ");

  const rename = (typed: string): string | undefined => {
    if ([...typed.trim()].length > maxTextLength) {
      return `May have at most ${maxTextLength} characters`;
    }
    void history.rename(moment, typed.trim());
    return undefined;
  };

  return (
    <div class={isShown ? "moment shown" : "moment"}>
      <Button aria-pressed={isShown} onPress={() => (isShown ? history.leave() : history.preview(moment))}>
        {moment.name && (
          <b>
            <Icon shape={Bookmark} />
            {moment.name}
          </b>
        )}
        <span>{titleOf(moment)}</span>
        <time dateTime={moment.time}>
          {new Date(moment.time).toLocaleTimeString(undefined, { timeStyle: "short" })}
        </time>
        {details && <small>{details}</small>}
      </Button>
      {isShown && (
        <div class="section">
          <TypedInput
            label="Name of this moment"
            text={moment.name ?? ""}
            placeholder="Name it, to keep it for good"
            commit={rename}
          />
          <ActionButton action={teamActions.copy} />
        </div>
      )}
    </div>
  );
}
