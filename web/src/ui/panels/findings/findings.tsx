import { useSignal } from "@preact/signals";
import { ChevronDown, ChevronRight, CircleCheck } from "lucide";
import { keyOf } from "../../../core/document/key";
import { formatCount } from "../../../core/format/plurals";
import type { Action } from "../../../editor/actions/action";
import { activeConfigs, limitActions } from "../../../editor/actions/findings";
import { toggle } from "../../../editor/state/preferences";
import type { Finding } from "../../../sync/messages.generated";
import { Button } from "../controls/button";
import { Icon } from "../controls/icon";
import { Menu } from "../controls/menu";
import { useDerived } from "../controls/use-derived";
import { expandSection } from "../details/section";
import { useEditor } from "../editor-context";
import { FindingRow } from "./finding-row";
import { MutedList } from "./muted";

/** How many are listed at first, and added by each press. */
const pageSize = 40;

const editLimits: Action = {
  label: "Edit the limits…",
  blocked: (editor) => (activeConfigs(editor).length > 0 ? undefined : "There is no config"),
  run: (editor) => {
    editor.selection.set(activeConfigs(editor).map(({ id }) => keyOf("config", id)));
    editor.preferences.showDetails.value = true;
    expandSection("Limits");
  },
};

/** What the checks found, under the outliner. */
export function FindingsPanel() {
  const editor = useEditor();
  const { findings, preferences } = editor;
  const isEmpty = useDerived(() => editor.layout.tracks.length === 0);
  const { showFindings } = preferences;
  if (isEmpty) {
    return null;
  }

  return (
    <section class="findings" aria-label="Findings">
      <header class="panel-header">
        <h2>
          <Button aria-expanded={showFindings.value} onPress={() => toggle(showFindings)}>
            <Icon shape={showFindings.value ? ChevronDown : ChevronRight} />
            Findings
            <SeverityCounts findings={findings.listed.value} />
          </Button>
        </h2>
        <Menu label="Limits" groups={[limitActions, [editLimits]]} withHelp class="quiet-button" />
      </header>
      {showFindings.value && <FindingList />}
    </section>
  );
}

function SeverityCounts({ findings }: { findings: readonly Finding[] }) {
  return ["error", "warning"].map((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count > 0 ? (
      <span key={severity} role="img" class={`severity-count ${severity}`} aria-label={formatCount(count, severity)}>
        {count}
      </span>
    ) : null;
  });
}

function FindingList() {
  const { findings } = useEditor();
  const whyNotCurrent = useDerived(() => findings.whyNotCurrent);
  const shownCount = useSignal(pageSize);
  const listed = findings.listed.value;
  const open = findings.open.value;
  const shown = listed.slice(0, Math.max(shownCount.value, open ? listed.indexOf(open) + 1 : 0));

  // A finding's id changes as it moves, but its row must keep the focus and what was typed in it.
  const keyFor = (finding: Finding, i: number) => (finding === open ? "open" : i);
  return (
    <div class="finding-list">
      {whyNotCurrent && <p class="aside">{whyNotCurrent}</p>}
      {!whyNotCurrent && listed.length === 0 && (
        <p class="aside no-findings">
          <Icon shape={CircleCheck} />
          {findings.notes.length > 0 ? "Nothing wrong in what was checked" : "Nothing wrong with the ride"}
        </p>
      )}
      <ul>
        {shown.map((finding, i) => (
          <FindingRow key={keyFor(finding, i)} finding={finding} isOpen={finding === open} />
        ))}
      </ul>
      {shown.length < listed.length && (
        <button type="button" class="quiet-button" onClick={() => (shownCount.value = shown.length + pageSize)}>
          Show more of the {listed.length}
        </button>
      )}
      {findings.notes.map((note) => (
        <p key={note} class="aside">
          {note}
        </p>
      ))}
      <MutedList />
    </div>
  );
}
