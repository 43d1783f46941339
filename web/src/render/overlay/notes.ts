import { type Key, keyOf, sameKey } from "../../core/document/key";
import type { Note } from "../../core/document/records.generated";
import type { Editor } from "../../editor/state/editor";
import type { Pixel, Projected } from "../../editor/view/camera";
import { type Label, type LabelSpace, labelHeight, type Rectangle } from "../../editor/view/labels";
import { headOfPin, pinRadius } from "../../editor/view/note-pin";
import { ink, type Pen } from "./pen";
import { drawTag, shortened, tagWidth, type Word } from "./tag";

const mostTagged = 16;
const mostPins = 300;
/** How many letters of a note show. One that is selected or under the pointer shows more. */
const letters = { plain: 40, attended: 80, author: 16 };
/** From the middle of a pin's head to its tag, in pixels. */
const tagGap = 11;
const edge = { color: ink.dark, width: 2.5 };

interface Seen {
  readonly key: Key<"note">;
  readonly note: Note;
  readonly tip: Projected;
  readonly selected: boolean;
  readonly hovered: boolean;
}

/** Draws a pin for each note in view, and says where their tags are. Tags go where there is room, the nearest first. */
export function drawNotes(pen: Pen, editor: Editor, space: LabelSpace, furthest = Number.POSITIVE_INFINITY): Label[] {
  const notes = notesInView(editor).filter(({ tip }) => tip.depth <= furthest);
  for (const { tip, selected, hovered } of notes) {
    drawPin(pen, tip, selected ? ink.accent : hovered ? ink.accentTint : ink.note);
  }

  return notes.slice(0, mostTagged).flatMap((seen) => {
    const words = wordsOf(seen);
    const place = claimBeside(pen, space, seen.tip, tagWidth(pen, words));
    if (!place) {
      return [];
    }
    pen.beneath(() => drawLeader(pen, headOfPin(seen.tip), place));
    drawTag(pen, place, words, seen.selected ? ink.accent : undefined);
    return [{ ...place, key: seen.key, position: seen.note.position, distance: 0 }];
  });
}

/** A pin claims no room, so it goes under the labels that have. */
export function drawPin(pen: Pen, tip: Pixel, fill: string): void {
  const head = headOfPin(tip);
  // The sides are the tangents from the tip to the head.
  const spread = Math.acos(pinRadius / (tip.y - head.y));
  const steps = 16;
  const rim = Array.from({ length: steps + 1 }, (_, i) => {
    const angle = spread + (2 * (Math.PI - spread) * i) / steps;
    return { x: head.x + pinRadius * Math.sin(angle), y: head.y + pinRadius * Math.cos(angle) };
  });

  pen.beneath(() => {
    pen.discs([head], 2.5, { fill: ink.dark });
    pen.path([tip, ...rim], { fill, stroke: edge });
  });
}

/** To the right of the pin, or to its left at the edge of the view. */
function claimBeside({ camera }: Pen, space: LabelSpace, tip: Pixel, width: number): Rectangle | undefined {
  const fitsRight = tip.x + tagGap + width <= camera.width;
  const x = fitsRight ? tip.x + tagGap : Math.max(tip.x - tagGap - width, 0);
  return space.claim({ x: Math.round(x), y: headOfPin(tip).y }, width, "beside");
}

/** Joins a pin to a tag that found no room right beside it. */
function drawLeader(pen: Pen, head: Pixel, place: Rectangle): void {
  const x = place.x > head.x ? place.x : place.x + place.width;
  pen.path([head, { x, y: place.y + labelHeight / 2 }], { stroke: { color: ink.panel } });
}

function wordsOf({ note, selected, hovered }: Seen): Word[] {
  const text = { text: shortened(note.name, selected || hovered ? letters.attended : letters.plain), color: ink.note };
  return note.by ? [text, { text: shortened(note.by, letters.author), color: ink.quiet }] : [text];
}

function notesInView({ layout, camera, selection, tools }: Editor): Seen[] {
  const selectedIds = new Set(selection.ofKind("note").map(({ id }) => id));
  const pointedAt = tools.grab.value?.hit?.key;

  const found: Seen[] = [];
  for (const note of layout.notes) {
    const tip = camera.project(note.position);
    if (camera.sees(tip)) {
      const key = keyOf("note", note.id);
      found.push({ key, note, tip, selected: selectedIds.has(note.id), hovered: sameKey(pointedAt, key) });
    }
  }
  return found.sort((a, b) => Number(b.selected) - Number(a.selected) || a.tip.depth - b.tip.depth).slice(0, mostPins);
}
