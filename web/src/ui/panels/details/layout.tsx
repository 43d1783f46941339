import { fieldOf } from "../../../core/document/defaults";
import { useEditor } from "../context";
import { membersOf, subjectOfLayout } from "../fields/binding";
import { FieldRow } from "../fields/field-row";
import { Fact } from "../fields/row";
import { MovementFold } from "./movement";
import { Fold, Section } from "./section";

export const unrealFold = "Unreal classes";

/** The layout's own fields, which are shown while nothing is selected. */
export function LayoutSection() {
  const editor = useEditor();
  const subject = subjectOfLayout(editor);
  const classes = membersOf(subject, "unreal");
  const { geoOrigin } = editor.layout;
  return (
    <Section title="Layout">
      <FieldRow kind="layout" name="name" subject={subject} />
      <FieldRow kind="layout" name="hideGround" subject={subject} />
      {geoOrigin && (
        <Fact label="Map origin">
          {geoOrigin.latitude}, {geoOrigin.longitude}
        </Fact>
      )}
      <MovementFold layout={subject} />
      <Fold title={unrealFold} openAtFirst={false}>
        <div class="stacked">
          {fieldOf("layout", "unreal").fields?.map((field) => (
            <FieldRow key={field.name} field={field} subject={classes} />
          ))}
        </div>
      </Fold>
    </Section>
  );
}
