import { computed, signal } from "@preact/signals";
import { maxTextLength } from "../../core/document/fields.generated";
import { keyOf, newId } from "../../core/document/key";
import { create, remove, set } from "../../core/document/op";
import type { Mute } from "../../core/document/records.generated";
import { minBy } from "../../core/math/list";
import type { Finding, TrainReport } from "../../sync/messages.generated";
import type { ChannelName } from "../review/channels";
import type { TaskRunner } from "../state/background-tasks";
import type { Editor } from "../state/editor";
import { animateCameraTo } from "../view/camera-animation";
import { framing } from "../view/navigation";
import { spotsAlong } from "../view/record-bounds";
import { clearViewOfRail } from "../view/view-of-rail";
import { findingTitle } from "./finding-text";
import { Fixes } from "./fixes";
import { handOverTriangles } from "./hand-over-triangles";

const graphOfRule: Partial<Record<Finding["rule"], ChannelName>> = {
  "lateral-g": "sideways",
  "longitudinal-g": "lengthways",
  jerk: "jerk",
};

/** What is wrong with the layout, as the server last found it. */
export class Findings {
  readonly fixes: Fixes;
  /** The one under the pointer in the list. */
  readonly hovered = signal<Finding | undefined>(undefined);

  private readonly chosen = signal<Finding | undefined>(undefined);

  /** An earlier version of the layout is not checked. */
  private readonly report = computed(() =>
    this.editor.history.shown.value ? undefined : this.editor.replica.findings.value,
  );

  /** Those that are not muted, with the errors first. */
  readonly listed = computed(() => this.report.value?.findings ?? []);

  /** The one whose fixes are shown. It is followed through edits for as long as it lasts. */
  readonly open = computed(() => this.chosen.value && successorOf(this.chosen.value, this.listed.value));

  constructor(
    private readonly editor: Editor,
    taskRunner: TaskRunner,
  ) {
    this.fixes = new Fixes(editor, this, taskRunner);
    handOverTriangles(editor);
  }

  /** Why the findings may not be those of the layout that is shown, unless the next check will mend that at once. */
  get whyNotCurrent(): string | undefined {
    const { history, replica } = this.editor;
    if (history.shown.value) {
      return "An earlier version is not checked.";
    }
    switch (replica.status.value) {
      case "connecting":
      case "saving":
      case "saved":
        return this.report.value ? undefined : "Checking…";
      case "offline":
        return "Offline. Edits are checked when the server is back.";
      default:
        return "Edits that are not saved are not checked.";
    }
  }

  /** What was left unchecked. */
  get notes(): string[] {
    return this.report.value?.notes.map(({ message }) => message) ?? [];
  }

  reportOn(train: string): TrainReport | undefined {
    return this.report.value?.trains.find(({ id }) => id === train);
  }

  mutedBy({ id }: Mute): Finding | undefined {
    return this.report.value?.muted.find(({ mute }) => mute === id);
  }

  choose(finding: Finding | undefined): void {
    this.chosen.value = finding;
    if (finding) {
      this.editor.preferences.showOutliner.value = true;
      this.editor.preferences.showFindings.value = true;
    }
  }

  /** Flies there, and brings up the moment or the graph that shows what is wrong. */
  flyTo({ rule, track, from, to, value = 0, train, time = 0 }: Finding): void {
    const { line, camera, rideCameras, review } = this.editor;
    const graph = graphOfRule[rule];
    if (graph && !review.graphs.includes(graph)) {
      review.toggleGraph(graph);
    } else if (rule === "deadlock" && value > 0) {
      review.playback.show(value);
    } else if (rule === "cue-overlap" && train === review.train?.id) {
      review.playback.show(time);
    }

    const baked = line.track(track);
    if (baked) {
      rideCameras.use("free");
      const framed = framing(camera, spotsAlong(baked.curve, from, to - from));
      animateCameraTo(camera, clearViewOfRail(framed, this.editor, baked, { min: from, max: to }));
    }
  }

  /** Opens the finding after the open one, or the one before, and flies there. */
  step(by: 1 | -1): void {
    const listed = this.listed.value;
    const open = this.open.value;
    const next = listed.at(open ? (listed.indexOf(open) + by) % listed.length : Math.min(by, 0));
    if (next) {
      this.choose(next);
      this.flyTo(next);
    }
  }

  /** Mutes a finding, or returns what is wrong with the reason. */
  mute(finding: Finding, reason: string): string | undefined {
    const { rule, subject, position } = finding;
    const problem = problemWith(reason);
    if (!problem) {
      const mute = create(keyOf("mute", newId()), { rule, subject, position, reason: reason.trim() });
      this.editor.edit(`Mute “${findingTitle(finding)}”`, [mute]);
      this.choose(undefined);
    }
    return problem;
  }

  setMuteReason({ id }: Mute, reason: string): string | undefined {
    const problem = problemWith(reason);
    if (!problem) {
      this.editor.edit("Set reason", [set(keyOf("mute", id), { reason: reason.trim() })]);
    }
    return problem;
  }

  unmute(mute: Mute): void {
    this.editor.edit(`Unmute “${findingTitle(mute)}”`, [remove(keyOf("mute", mute.id))]);
  }
}

function problemWith(reason: string): string | undefined {
  if (reason.trim() === "") {
    return "Say why it is acceptable";
  }
  return [...reason].length > maxTextLength ? `At most ${maxTextLength} characters` : undefined;
}

/** How far a finding may move between two checks and still be the one that is open. */
const maxFindingShift = 3000;

/** Finds the finding that corresponds to an old one after an edit, if there still is one. */
function successorOf(old: Finding, findings: readonly Finding[]): Finding | undefined {
  const gapTo = ({ from, to }: Finding) => Math.max(from - old.to, old.from - to);
  const alike = findings.filter(
    ({ rule, subject, track }) => rule === old.rule && subject === old.subject && track === old.track,
  );
  const nearest = alike.find(({ id }) => id === old.id) ?? minBy(alike, gapTo);
  const followsRecord = (old.station ?? old.gate ?? old.trains) !== undefined;
  return nearest && (followsRecord || gapTo(nearest) <= maxFindingShift) ? nearest : undefined;
}
