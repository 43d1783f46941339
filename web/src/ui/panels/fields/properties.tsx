import { useSignal } from "@preact/signals";
import { X } from "lucide";
import { fieldOf } from "../../../core/document/defaults";
import { maxPropertiesSize } from "../../../core/document/fields.generated";
import {
  fitsPropertiesLimit,
  formatPropertyValue,
  type Properties,
  parsePropertyValue,
} from "../../../core/document/properties";
import { IconButton } from "../controls/button";
import { useEditor } from "../editor-context";
import type { EditTarget } from "./binding";
import { RowLabel } from "./row";
import { TypedInput } from "./typed-input";

type Entry = readonly [name: string, value: unknown];

/** The free properties of one record, a name and a value to a row. Naming the last row adds one. */
export function PropertyRows({ target }: { target: EditTarget }) {
  const editor = useEditor();
  const justAdded = useSignal<string | undefined>(undefined);
  const [record, other] = target.records;
  const entries: Entry[] = Object.entries((record?.properties ?? {}) as Properties);
  if (!record || other || (editor.locked && entries.length === 0)) {
    return null;
  }

  const store = (next: readonly Entry[]): string | undefined => {
    const properties = next.length > 0 ? Object.fromEntries(next) : null;
    if (!fitsPropertiesLimit(properties)) {
      return `Properties may have at most ${maxPropertiesSize / 1024} KiB`;
    }
    const ops = target.ops(() => ({ properties }));
    editor.edit("Set properties", ops);
    return undefined;
  };
  const rename = (index: number, typed: string): string | undefined => {
    const name = typed.trim();
    const present = entries[index];
    if (name === (present?.[0] ?? "")) {
      return undefined;
    }
    if (name === "" || entries.some(([taken]) => taken === name)) {
      return name === "" ? "Needs a name" : "There is one of that name";
    }
    justAdded.value = present ? undefined : name;
    return store(entries.toSpliced(index, 1, [name, present ? present[1] : ""]));
  };

  const { label, help } = fieldOf("station", "properties");
  return (
    <fieldset class="properties" disabled={editor.locked !== undefined}>
      <RowLabel label={label} help={help} />
      {entries.map(([name, value], i) => (
        <div key={name}>
          <TypedInput label={`Name of ${name}`} text={name} commit={(typed) => rename(i, typed)} />
          <TypedInput
            label={`Value of ${name}`}
            text={formatPropertyValue(value)}
            focused={justAdded.value === name}
            commit={(typed) => store(entries.with(i, [name, parsePropertyValue(typed)]))}
          />
          <IconButton label={`Remove ${name}`} icon={X} onPress={() => store(entries.toSpliced(i, 1))} />
        </div>
      ))}
      {!editor.locked && (
        <TypedInput
          label="New property"
          text=""
          placeholder="Add a name…"
          commit={(typed) => rename(entries.length, typed)}
        />
      )}
    </fieldset>
  );
}
