import type { Signal } from "@preact/signals";
import type { IconNode } from "lucide";
import type { BakedTrack } from "../../core/ride/track";
import type { PlanResult } from "../shaping/plan";
import type { Editor } from "../state/editor";
import { type Preferences, toggle } from "../state/preferences";

/** Something that a designer can ask for. Buttons, menus, keys and the help sheet are all made from these rows. */
export interface Action {
  readonly label: string;
  readonly icon?: IconNode;
  /** Such as "Ctrl+Shift+Z". Ctrl is Cmd on a Mac. */
  readonly keys?: readonly string[];
  /** What it does, where the label does not say. */
  help?(editor: Editor): string | undefined;
  /** It changes the layout or controls the ride, so it is blocked for viewers and on an earlier version. */
  readonly edits?: boolean;
  /** A view link may not use it either, though it is no edit. */
  readonly notForViewers?: boolean;
  /** People press its button several times in a row. Any other acts once for a double-click. */
  readonly repeats?: boolean;
  /** Why else it cannot be done just now, if it cannot. */
  blocked?(editor: Editor): string | undefined;
  /** Whether it is on, for a tool or a switch. */
  on?(editor: Editor): boolean;
  run(editor: Editor): unknown;
}

export function whyBlocked(action: Action, editor: Editor): string | undefined {
  return (action.edits ? editor.locked : undefined) ?? action.blocked?.(editor);
}

/** The shortcuts to show. A viewer is not shown those that they may not use. */
export function visibleKeys(action: Action, editor: Editor): readonly string[] {
  const isDenied = isViewer(editor) && (action.edits || action.notForViewers);
  return isDenied ? [] : (action.keys ?? []);
}

export function isViewer({ replica }: Editor): boolean {
  return replica.role.value === "view";
}

/** Does it, or says why not. */
export function perform(action: Action, editor: Editor): void {
  const reason = whyBlocked(action, editor);
  if (reason) {
    editor.notices.showRefusal(reason);
    return;
  }
  editor.tools.cancel();
  action.run(editor);
  editor.tools.updateHover();
}

export function needsServer({ replica }: Editor): string | undefined {
  const status = replica.status.value;
  return status === "saved" || status === "saving" ? undefined : "This needs the server, which cannot be reached";
}

/**
 * An action that edits by a plan, as the undo step `step`. `prepare` says why it cannot be done, or gives
 * what makes the plan. Buttons ask that after every edit, so the planning itself waits for the press.
 */
export function plannedAction(
  step: string,
  row: Omit<Action, "blocked" | "run">,
  prepare: (editor: Editor) => string | (() => PlanResult),
): Action {
  return {
    ...row,
    edits: true,
    blocked: (editor) => {
      const prepared = prepare(editor);
      return typeof prepared === "string" ? prepared : undefined;
    },
    run: (editor) => {
      const prepared = prepare(editor);
      editor.applyPlan(step, typeof prepared === "string" ? { problem: prepared } : prepared());
    },
  };
}

/** A switch among the designer's preferences. */
export function toggleAction(
  setting: (preferences: Preferences) => Signal<boolean>,
  row: Omit<Action, "on" | "run">,
): Action {
  return {
    ...row,
    on: ({ preferences }) => setting(preferences).value,
    run: ({ preferences }) => toggle(setting(preferences)),
  };
}

/** One of the values that a setting can have. */
export function choiceAction<T>(setting: (editor: Editor) => Signal<T>, value: T, label: string): Action {
  return { label, on: (editor) => setting(editor).value === value, run: (editor) => (setting(editor).value = value) };
}

export function openDialog(name: Editor["dialog"]["value"]): Action["run"] {
  return ({ dialog }) => (dialog.value = name);
}

/** Prepares a plan for the active track, if there is one. */
export function onTrack(plan: (track: BakedTrack, editor: Editor) => string | (() => PlanResult)) {
  return (editor: Editor) => (editor.activeTrack ? plan(editor.activeTrack, editor) : "Draw a track first");
}
