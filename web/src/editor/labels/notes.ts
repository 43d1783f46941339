import { keyOf } from "../../core/document/key";
import type { Note } from "../../core/document/records.generated";
import type { Editor } from "../state/editor";
import type { Pixel, Projected } from "../view/camera";
import { type LabelSpan, labelWidth, type RecordLabel, truncate } from "./label";
import type { LabelSpace, Rectangle } from "./label-space";

const maxLabels = 16;
const maxPins = 300;
/** A note that is selected or under the pointer is expanded. */
const maxLetters = { plain: 40, expanded: 80, author: 16 };
/** From the middle of a pin's head to its label, in pixels. */
const labelGap = 11;

interface Pin {
  readonly note: Note;
  readonly tip: Projected;
  readonly selected: boolean;
  readonly hovered: boolean;
}

export interface PlacedNotes {
  readonly pins: readonly Pin[];
  readonly labels: readonly RecordLabel[];
}

interface Options {
  /** The id of the note under the pointer. */
  readonly hovered?: string;
  /** Notes that are further from the camera than this, in centimetres, are left out. */
  readonly maxDepth?: number;
}

/** Gives each note in view a pin, and a label if there is room, starting with the selected and then the nearest. */
export function placeNotes(editor: Editor, space: LabelSpace, options: Options = {}): PlacedNotes {
  const pins = pinsInView(editor, options);
  const labels = pins.slice(0, maxLabels).flatMap(({ note, tip, selected, hovered }) => {
    const spans = spansOf(note, selected || hovered);
    const anchor = headOfPin(tip);
    const place = claimBeside(editor, space, anchor, labelWidth(spans, editor.browser.measureText));
    const key = keyOf("note", note.id);
    return place ? { ...place, spans, anchor, selected, key, position: note.position, distance: 0 } : [];
  });
  return { pins, labels };
}

function pinsInView({ layout, camera, selection }: Editor, { hovered, maxDepth = Infinity }: Options): Pin[] {
  const selectedIds = new Set(selection.ofKind("note").map(({ id }) => id));
  const pins: Pin[] = [];
  for (const note of layout.notes) {
    const tip = camera.project(note.position);
    if (camera.sees(tip) && tip.depth <= maxDepth) {
      pins.push({ note, tip, selected: selectedIds.has(note.id), hovered: note.id === hovered });
    }
  }
  return pins.sort((a, b) => Number(b.selected) - Number(a.selected) || a.tip.depth - b.tip.depth).slice(0, maxPins);
}

/** The label goes to the right of the pin, or to its left at the edge of the view. */
function claimBeside({ camera }: Editor, space: LabelSpace, head: Pixel, width: number): Rectangle | undefined {
  const fitsRight = head.x + labelGap + width <= camera.width;
  const x = fitsRight ? head.x + labelGap : Math.max(head.x - labelGap - width, 0);
  return space.claim({ x: Math.round(x), y: head.y }, width, "beside");
}

function spansOf({ name, by }: Note, isExpanded: boolean): LabelSpan[] {
  const text: LabelSpan = { text: truncate(name, isExpanded ? maxLetters.expanded : maxLetters.plain), color: "note" };
  return by ? [text, { text: truncate(by, maxLetters.author), color: "quiet" }] : [text];
}

/** A note's pin, in pixels. It stands on its tip. */
export const pinRadius = 7;
const pinHeight = 16;

export function headOfPin({ x, y }: Pixel): Pixel {
  return { x, y: y - pinHeight };
}

export function areaOfPin({ x, y }: Pixel): Rectangle {
  const height = pinHeight + pinRadius;
  return { x: x - pinRadius, y: y - height, width: 2 * pinRadius, height };
}
