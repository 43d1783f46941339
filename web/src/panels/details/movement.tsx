import { groupBy } from "../../document/apply";
import { fieldOf } from "../../document/defaults";
import type { Field } from "../../document/field";
import { useEditor } from "../context";
import { membersOf, type Subject, subjectOfLayout } from "../fields/binding";
import { FieldRow } from "../fields/field-row";
import { Fold, Section } from "./section";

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

/** How riders move in a playtest. It is the layout's own, so it is shown while nothing is selected. */
export function RiderMovementSection() {
  const subject = membersOf(subjectOfLayout(useEditor()), "movement");
  return (
    <Section title="Playtest · Movement">
      {[...basics].map(([group, rows]) => (
        <Fold key={group} title={group} openAtFirst={false}>
          <Rows fields={rows} subject={subject} />
        </Fold>
      ))}
      <Fold title="Abilities" openAtFirst={false}>
        {abilities.map((ability) => (
          <AbilityRows key={ability.flag.name} ability={ability} subject={subject} />
        ))}
      </Fold>
    </Section>
  );
}

function AbilityRows({ ability: { flag, settings }, subject }: { ability: Ability; subject: Subject }) {
  const isOn = subject.records.every((record) => record[flag.name]);
  return (
    <>
      <FieldRow field={flag} subject={subject} />
      {isOn && (
        <fieldset class="dependent" aria-label={`${flag.label} settings`}>
          <Rows fields={settings} subject={subject} />
        </fieldset>
      )}
    </>
  );
}

function Rows({ fields: rows, subject }: { fields: readonly Field[]; subject: Subject }) {
  return rows.map((field) => <FieldRow key={field.name} field={field} subject={subject} />);
}
