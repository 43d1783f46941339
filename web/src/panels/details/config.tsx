import { groupBy } from "../../document/apply";
import { fieldsOf } from "../../document/defaults";
import type { Field } from "../../document/field";
import { type Key, keyOf } from "../../document/key";
import type { Config } from "../../document/records.generated";
import { useEditor } from "../context";
import { subjectOf } from "../fields/binding";
import { FieldRow } from "../fields/field-row";
import { Fact } from "../fields/row";
import { Section } from "./section";
import { WagonList } from "./wagons";

const groups = groupBy(fieldsOf("config"), ({ group }) => group);

/** The whole of the selected configs. */
export function ConfigFields() {
  const editor = useEditor();
  const keys = editor.selection.ofKind("config");
  const users = editor.layout.trains.filter(({ config }) => keys.some(({ id }) => id === config));

  return [...groups].map(([group, fields]) => (
    <>
      {group && <h3>{group}</h3>}
      <ConfigRows keys={keys} fields={fields} />
      {!group && <Fact label="Used by">{users.map(({ name }) => name).join(", ") || "No train"}</Fact>}
    </>
  ));
}

/** What is tuned most, kept at hand whatever is selected. */
export function MovementSection({ config }: { config: Config }) {
  const fields = [...(groups.get("Movement") ?? []), ...(groups.get("Rig") ?? [])];
  return (
    <Section title={`${config.name} · Movement and rig`}>
      <ConfigRows keys={[keyOf("config", config.id)]} fields={fields} />
    </Section>
  );
}

function ConfigRows({ keys, fields }: { keys: readonly Key<"config">[]; fields: readonly Field[] }) {
  const editor = useEditor();
  const subject = subjectOf(editor, keys);
  const [only] = keys.length === 1 ? keys : [];
  const config = only && editor.find(only);

  return fields.map(({ name, type }) => {
    if (type === "wagons") {
      return only && <WagonList key={name} owner={only} />;
    }
    if (type === "curve" || type === "object") {
      return null;
    }
    const idle = config?.useCurves && name.endsWith("Exponent") ? "The curves are in use instead" : undefined;
    return <FieldRow key={name} kind="config" name={name} subject={subject} idle={idle} />;
  });
}
