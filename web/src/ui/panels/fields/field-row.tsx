import { fieldOf, type SchemaKind } from "../../../core/document/defaults";
import type { Field } from "../../../core/document/field";
import type { Fields } from "../../../core/document/op";
import type { Vec3 } from "../../../core/document/records.generated";
import { axes } from "../../../editor/picking/gizmo";
import { useDerived } from "../controls/use-derived";
import { useEditor } from "../editor-context";
import { type Accessor, type Binding, bind, type EditTarget, fieldAccessor } from "./binding";
import { type Choice, ChoiceInput, ColorInput, FlagInput, TextInput } from "./inputs";
import { isLongUnit, NumberInput } from "./number-input";
import { Row } from "./row";

/** A field of a kind, or a row of the table itself. */
type FieldSource = { readonly kind: SchemaKind; readonly name: string } | { readonly field: Field };

interface Props {
  readonly target: EditTarget;
  /** What a reference, or a text with usual values, can be. The value "" unsets it. */
  readonly choices?: readonly Choice[];
  /** What an unset number or colour amounts to. */
  readonly placeholder?: string;
  readonly note?: string;
  readonly noEffectReason?: string;
  readonly disabledReason?: string;
  /** Other fields that must change along with it. */
  extraFields?(value: unknown, index: number): Fields;
}

/** One field of the selected records, made from its row in the server's table of fields. */
export function FieldRow(props: Props & FieldSource) {
  const { target, choices, placeholder, note, noEffectReason, disabledReason, extraFields } = props;
  const editor = useEditor();
  const field = "field" in props ? props.field : fieldOf(props.kind, props.name);
  const { name, label, unit, range, whole } = field;
  const isOptional = field.default === undefined && !field.required;
  const step = `Set ${label.toLowerCase()}`;

  const accessor: Accessor<unknown> = {
    ...fieldAccessor(name),
    write: (value, _, index) => ({ [name]: value === "" ? null : value, ...extraFields?.(value, index) }),
  };
  const binding = bind(editor, target, accessor, step);
  const as = <T,>() => binding as Binding<T>;
  const reset = useDerived(() => canReset(field, target)) ? () => binding.set(null) : undefined;

  const input = () => {
    const options = choices ?? field.choices?.map((value) => ({ value, label: capitalized(value) }));
    if (options) {
      return <ChoiceInput label={label} binding={as<string>()} choices={options} />;
    }
    switch (field.type) {
      case "number": {
        const clear = isOptional ? () => reset?.() : undefined;
        return <NumberInput {...{ label, unit, range, whole, placeholder, note, clear }} binding={as<number>()} />;
      }
      case "vector":
        return <VectorInputs field={field} target={target} step={step} />;
      case "flag":
        return <FlagInput label={label} binding={as<boolean>()} />;
      case "color":
        return <ColorInput label={label} binding={{ ...as<string>(), value: as<string>().value ?? placeholder }} />;
      default:
        return <TextInput label={label} binding={as<string>()} optional={isOptional} />;
    }
  };

  const { symbol } = editor.units.display(unit);
  return (
    <Row
      label={field.type === "vector" && isLongUnit(symbol) ? `${label} (${symbol})` : label}
      help={field.help}
      noEffectReason={noEffectReason}
      disabledReason={disabledReason}
      wide={field.type === "vector"}
      reset={reset}
    >
      {input()}
    </Row>
  );
}

function VectorInputs({ field, target, step }: { field: Field; target: EditTarget; step: string }) {
  const editor = useEditor();
  const vectorOf = (record: Fields) => record[field.name] as Vec3 | undefined;

  return axes.map((axis) => {
    const letter = "XYZ".charAt(axis);
    const accessor: Accessor<number> = {
      read: (record) => vectorOf(record)?.[axis],
      write: (value, record) => ({ [field.name]: (vectorOf(record) ?? [0, 0, 0]).with(axis, value) }),
    };
    return (
      <NumberInput
        key={letter}
        label={`${field.label} ${letter}`}
        before={<b class={`axis-${letter.toLowerCase()}`}>{letter}</b>}
        narrow
        unit={field.unit}
        range={field.range}
        binding={bind(editor, target, accessor, step)}
      />
    );
  });
}

/** Only numbers, and colours that may be unset, get a reset button. A choice's default is already in its list. */
function canReset(field: Field, target: EditTarget): boolean {
  const isNumber = field.type === "number" && !field.required;
  const isVector = field.type === "vector" && field.default !== undefined;
  const isOptionalColor = field.type === "color" && field.default === undefined;
  return (
    (isNumber || isVector || isOptionalColor) &&
    target.records.some((record) => String(record[field.name]) !== String(field.default))
  );
}

function capitalized(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
