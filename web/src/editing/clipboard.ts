import type { Vec3 } from "../document/records.generated";
import { lerp, zero } from "../ride/vec";
import { paste, pastedBounds } from "../shaping/clipboard";
import { level } from "../view/guide";
import type { Editor } from "./editor";

const storageKey = "monorail.clipboard";

/** What was last copied, as layout JSON. The system gets it too, but gives it back only on the paste key. */
export class Clipboard {
  private copied: string | undefined;

  get text(): string | undefined {
    try {
      return localStorage.getItem(storageKey) ?? this.copied;
    } catch {
      return this.copied;
    }
  }

  write(text: string): void {
    this.copied = text;
    if (typeof document !== "undefined") {
      void writeToSystem(text);
    }
    try {
      localStorage.removeItem(storageKey);
      localStorage.setItem(storageKey, text);
    } catch {
      // Too large to store. The paste key still has it.
    }
  }
}

/**
 * A copy event comes first: it is done before the page can be left, needs no permission, and works over plain HTTP.
 * A browser allows one only soon after a key or a click. Says whether the text was written.
 */
export async function writeToSystem(text: string): Promise<boolean> {
  let isWritten = false;
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    isWritten = true;
  };
  document.addEventListener("copy", fill);
  document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (isWritten) {
    return true;
  }
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** Pastes at the same height: under the pointer or in the middle of the view, or else just where it came from. */
export function pasteText(editor: Editor, text: string, inPlace: boolean): void {
  const shift = inPlace ? zero : shiftIntoView(editor, text);
  editor.carryOut("Paste", paste(editor.line, text, { shift, track: editor.activeTrack?.id }));
}

function shiftIntoView({ camera, tools, snapping }: Editor, text: string): Vec3 {
  const bounds = pastedBounds(text);
  if (!bounds) {
    return zero;
  }
  const middle = lerp(bounds.min, bounds.max, 0.5);
  const [x, y] = camera.viewpoint.target;
  const pointer = tools.pointer.value;
  const [toX, toY] = (pointer && level(camera, [x, y, bounds.min[2]])(pointer)) ?? camera.viewpoint.target;
  return snapping.onPlan([Math.round(toX - middle[0]), Math.round(toY - middle[1]), 0], {});
}
