import { useLayoutEffect, useRef } from "preact/hooks";
import { maxTextLength } from "../../document/fields.generated";
import { keyOf } from "../../document/key";
import { set } from "../../document/op";
import { useEditor } from "../../panels/context";

/** Takes the words for a note that the marker has left. The note is there already, so nothing is lost by walking on. */
export function NoteField({ id, onDone }: { id: string; onDone(): void }) {
  const editor = useEditor();
  const field = useRef<HTMLInputElement>(null);

  useLayoutEffect(() => {
    const input = field.current;
    input?.focus();
    // However the field goes away, what was typed is kept. With the note's id as its gesture, it is the same undo step.
    return () => {
      const name = input?.value.trim();
      if (name && editor.find(keyOf("note", id))) {
        editor.edit("Leave note", [set(keyOf("note", id), { name })], id);
      }
    };
  }, [editor, id]);

  return (
    <label class="chip play-note">
      A note for the designers
      <input
        ref={field}
        type="text"
        placeholder="Look here"
        maxLength={maxTextLength}
        onBlur={onDone}
        onKeyDown={(event) => {
          event.stopPropagation();
          if ((event.key === "Enter" || event.key === "Escape") && !event.isComposing) {
            onDone();
          }
        }}
      />
      <kbd>Enter</kbd>
    </label>
  );
}
