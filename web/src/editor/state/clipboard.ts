import type { Vec3 } from "../../core/document/records.generated";
import { lerp, zero } from "../../core/math/vec";
import { paste, pastedBounds } from "../shaping/clipboard";
import { level } from "../view/guide";
import type { Browser } from "./browser";
import type { Editor } from "./editor";

const storageKey = "monorail.clipboard";

/** What was last copied, as layout JSON. The system gets it too, but gives it back only on the paste key. */
export class Clipboard {
  private copied: string | undefined;

  constructor(private readonly browser: Browser) {}

  get text(): string | undefined {
    try {
      return localStorage.getItem(storageKey) ?? this.copied;
    } catch {
      return this.copied;
    }
  }

  write(text: string): void {
    this.copied = text;
    void this.browser.copyText(text);
    try {
      localStorage.removeItem(storageKey);
      localStorage.setItem(storageKey, text);
    } catch {
      // Too large to store. The paste key still has it.
    }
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
