import { useEditor } from "../context";
import { subjectOf } from "../fields/binding";
import { FieldRow } from "../fields/field-row";

export function NoteFields() {
  const editor = useEditor();
  const subject = subjectOf(editor, editor.selection.ofKind("note"));
  return (
    <>
      <div class="stacked">
        <FieldRow kind="note" name="name" subject={subject} />
      </div>
      <FieldRow kind="note" name="position" subject={subject} />
      <FieldRow kind="note" name="by" subject={subject} />
    </>
  );
}
