import { keyOf } from "../../core/document/key";
import { set } from "../../core/document/op";
import type { Config } from "../../core/document/records.generated";
import { hasPreset, limitPresets } from "../checks/limit-presets";
import type { Editor } from "../state/editor";
import type { Action } from "./action";

function stepAction(by: 1 | -1, row: Pick<Action, "label" | "keys">): Action {
  return {
    ...row,
    blocked: ({ findings, history }) => {
      const why = history.shown.value ? "An earlier version is not checked" : "There are no findings";
      return findings.listed.value.length > 0 ? undefined : why;
    },
    run: ({ findings }) => findings.step(by),
  };
}

export const findingActions = {
  next: stepAction(1, { label: "Go to the next finding", keys: ["N"] }),
  previous: stepAction(-1, { label: "Go to the previous finding", keys: ["Shift+N"] }),
} satisfies Record<string, Action>;

/** The selected configs. With none, it is the active train's config, or else the layout's first. */
export function activeConfigs(editor: Editor): Config[] {
  const selected = editor.selection.ofKind("config").flatMap((key) => editor.find(key) ?? []);
  const fallback = editor.activeTrain?.train.config ?? editor.layout.configs[0];
  return selected.length > 0 || !fallback ? selected : [fallback];
}

export const limitActions = limitPresets.map(
  (preset): Action => ({
    label: `${preset.name} limits`,
    help: () => preset.help,
    edits: true,
    blocked: (editor) =>
      activeConfigs(editor).length > 0 ? undefined : "Limits belong to a config, and there is none",
    on: (editor) => activeConfigs(editor).every((config) => hasPreset(config, preset)),
    run: (editor) => {
      const configs = activeConfigs(editor);
      const ops = configs.map(({ id }) => set(keyOf("config", id), { limits: preset.limits }));
      editor.edit(`Use ${preset.name} limits`, ops);
      editor.notices.show(`${configs.map(({ name }) => name).join(", ")} now has the ${preset.name} limits`);
    },
  }),
);
