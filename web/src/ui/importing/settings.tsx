import { maxTextLength } from "../../core/document/fields.generated";
import { Units } from "../../core/format/units";
import { Preferences } from "../../editor/state/preferences";
import { TypedInput } from "../panels/fields/typed-input";
import type { ImportDraft } from "./draft";

const choices = {
  units: {
    label: "Units",
    options: { mm: "Millimetres", cm: "Centimetres", m: "Metres", km: "Kilometres", in: "Inches", ft: "Feet" },
  },
  up: { label: "Up axis", options: { y: "Y", z: "Z" } },
  hand: { label: "Handedness", options: { left: "Left", right: "Right" } },
} as const;

const lengths = {
  tolerance: { label: "Tolerance", help: "How far the rail may be from a sample. With 0, each sample is a point" },
  height: { label: "Height", help: "The file has no heights of its own" },
} as const;

const units = new Units(new Preferences());

/** Shows the options that apply to the file. If it was refused for its units, they can still be changed. */
export function Settings({ draft, create }: { draft: ImportDraft; create(): void }) {
  const preview = draft.preview.value;
  const options = draft.options.value;
  const used = { ...preview?.used, ...options };
  const needsUnits = used.units !== undefined || /\bunits\b/.test(draft.problem.value ?? "");

  return (
    <fieldset class="import-settings" disabled={draft.isStoring.value}>
      {needsUnits && <Choice draft={draft} name="units" value={used.units} />}
      {used.up && <Choice draft={draft} name="up" value={used.up} />}
      {used.hand && <Choice draft={draft} name="hand" value={used.hand} />}
      {used.tolerance !== undefined && <Length draft={draft} name="tolerance" value={used.tolerance} />}
      {used.height !== undefined && <Length draft={draft} name="height" value={used.height} />}
      {preview && !preview.isLayout && (
        <label title="With stations at the ends, if the line has too few">
          Add a train
          <input
            type="checkbox"
            checked={options.train}
            onChange={({ currentTarget }) => draft.setOptions({ train: currentTarget.checked })}
          />
        </label>
      )}
      {preview && draft.target?.isOwner !== false && (
        <label class="name">
          Name of a new layout
          <input
            type="text"
            maxLength={maxTextLength}
            value={draft.name.value}
            onInput={({ currentTarget }) => {
              draft.name.value = currentTarget.value;
            }}
            onKeyDown={({ key, isComposing }) => key === "Enter" && !isComposing && create()}
          />
        </label>
      )}
    </fieldset>
  );
}

function Choice({ draft, name, value = "" }: { draft: ImportDraft; name: keyof typeof choices; value?: string }) {
  const { label, options } = choices[name];
  return (
    <label>
      {label}
      <select
        aria-label={label}
        value={value}
        onChange={({ currentTarget }) => draft.setOptions({ [name]: currentTarget.value })}
      >
        {value === "" && <option value="">The file's own</option>}
        {Object.entries(options).map(([symbol, text]) => (
          <option key={symbol} value={symbol}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

function Length({ draft, name, value }: { draft: ImportDraft; name: keyof typeof lengths; value: number }) {
  const { label, help } = lengths[name];
  const commit = (text: string): string | undefined => {
    const typed = units.parse(text, "cm");
    if (typeof typed !== "number") {
      return typed.problem;
    }
    draft.setOptions({ [name]: typed });
    return undefined;
  };
  const symbol = <span class="unit">{units.display("cm").symbol}</span>;
  return (
    <div title={help}>
      {label}
      <TypedInput label={label} text={units.digits(value, "cm", 4)} after={symbol} commit={commit} />
    </div>
  );
}
