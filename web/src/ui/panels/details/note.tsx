import { useEditor } from "../editor-context";
import { editTargetOf } from "../fields/binding";
import { FieldRow } from "../fields/field-row";

export function NoteFields() {
  const editor = useEditor();
  const target = editTargetOf(editor, editor.selection.ofKind("note"));
  return (
    <>
      <div class="stacked">
        <FieldRow kind="note" name="name" target={target} />
      </div>
      <FieldRow kind="note" name="position" target={target} />
      <FieldRow kind="note" name="by" target={target} />
    </>
  );
}
