import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Editor } from "../../editor/state/editor";

export const EditorContext = createContext<Editor | undefined>(undefined);

export function useEditor(): Editor {
  const editor = useContext(EditorContext);
  if (!editor) {
    throw new Error("A panel was drawn outside the editor");
  }
  return editor;
}
