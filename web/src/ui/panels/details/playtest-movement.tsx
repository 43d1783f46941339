import { Fragment } from "preact";
import { fieldOf } from "../../../core/document/defaults";
import type { Field } from "../../../core/document/field";
import { groupBy } from "../../../core/math/list";
import { type EditTarget, membersOf } from "../fields/binding";
import { FieldRow } from "../fields/field-row";
import { Collapsible } from "./section";

/** A switch, and the settings that mean nothing without it. */
interface Ability {
  readonly flag: Field;
  readonly settings: Field[];
}

// In the table of fields, the abilities come last, and each one's settings follow its switch.
const fields = fieldOf("layout", "movement").fields ?? [];
const firstSwitch = fields.findIndex(({ type }) => type === "flag");
const basics = groupBy(fields.slice(0, firstSwitch), ({ group = "" }) => group);
const abilities = abilitiesIn(fields.slice(firstSwitch));

function abilitiesIn(rows: readonly Field[]): Ability[] {
  const found: Ability[] = [];
  for (const field of rows) {
    if (field.type === "flag") {
      found.push({ flag: field, settings: [] });
    } else {
      found.at(-1)?.settings.push(field);
    }
  }
  return found;
}

/** How riders move in a playtest. */
export function PlaytestMovementSection({ layout }: { layout: EditTarget }) {
  const target = membersOf(layout, "movement");
  const isOn = ({ name }: Field) => target.records.every((record) => record[name]);
  return (
    <Collapsible title="Movement in a playtest" initiallyOpen={false}>
      {[...basics].map(([group, settings]) => (
        <Fragment key={group}>
          <h4>{group}</h4>
          <Settings of={group} rows={settings} target={target} />
        </Fragment>
      ))}
      {abilities.map(({ flag, settings }) => (
        <Fragment key={flag.name}>
          <div class="switch">
            <FieldRow field={flag} target={target} />
          </div>
          {isOn(flag) && <Settings of={flag.label} rows={settings} target={target} />}
        </Fragment>
      ))}
    </Collapsible>
  );
}

/** The group's name tells apart the rows that share a label, such as the two heights. */
function Settings({ of, rows, target }: { of: string; rows: readonly Field[]; target: EditTarget }) {
  return (
    <fieldset class="dependent" aria-label={`${of} settings`}>
      {rows.map((field) => (
        <FieldRow key={field.name} field={field} target={target} />
      ))}
    </fieldset>
  );
}
