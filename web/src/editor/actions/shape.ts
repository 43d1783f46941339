import { ArrowDownToLine, ArrowLeftRight, Merge, Split, Waves } from "lucide";
import { type Key, keyOf, keyText } from "../../core/document/key";
import { set } from "../../core/document/op";
import { describeKeys } from "../../core/format/plurals";
import { itemAt, minBy } from "../../core/math/list";
import { distance } from "../../core/math/vec";
import { isGrindRail } from "../../core/ride/grind";
import type { BakedTrack } from "../../core/ride/track";
import { movablesOf } from "../edits/movable";
import { roundForStorage } from "../edits/new-points";
import { restingHeight } from "../level/resting-height";
import { closeTrack, openTrack } from "../shaping/close-and-open-loop";
import { evenGrade } from "../shaping/even-grade";
import { joinTracks, type TrackEnd } from "../shaping/join";
import type { PlanResult } from "../shaping/plan";
import { reverseTrack } from "../shaping/reverse";
import { splitTrack } from "../shaping/split";
import type { Editor } from "../state/editor";
import { endOf, onlyPoint, selectedPoints } from "../state/selected-points";
import type { ShapeKind } from "../tools/shape-form";
import { type Action, onTrack, plannedAction } from "./action";

function shapeFormAction(form: ShapeKind, row: Pick<Action, "label" | "help">): Action {
  return {
    ...row,
    edits: true,
    blocked: (editor) => {
      const point = onlyPoint(editor);
      const isEnd = point && endOf(point);
      if (form === "corner") {
        return point && !isEnd ? undefined : "Select a point between two others";
      }
      return isEnd ? undefined : "Select the end of a track";
    },
    run: ({ tools }) => tools.shapeForm.open(form),
  };
}

export const shapeActions = {
  straight: shapeFormAction("straight", { label: "Add a straight…", help: () => "Of a typed length and grade" }),
  arc: shapeFormAction("arc", { label: "Add an arc…", help: () => "Of a typed radius and angle" }),
  helix: shapeFormAction("helix", { label: "Add a helix…", help: () => "Of a typed radius, turns and rise" }),
  corner: shapeFormAction("corner", { label: "Round the corner…", help: () => "To a typed radius" }),
  evenGrade: plannedAction("Even out grade", { label: "Even out the grade" }, (editor) => {
    const points = selectedPoints(editor);
    const track = points[0]?.track;
    const indices = points.map(({ index }) => index).sort((a, b) => a - b);
    if (!track || points.length < 2 || points.some((point) => point.track !== track)) {
      return "Select two points of one track";
    }
    return () => evenGrade(track, itemAt(indices, 0), itemAt(indices, indices.length - 1));
  }),
  drop: plannedAction("Drop", { label: "Drop to the surface", icon: ArrowDownToLine, keys: ["End"] }, (editor) =>
    movablesOf(editor.layout, editor.selection.keys.value).some(({ key }) => key.kind !== "backdrop")
      ? () => planDrop(editor)
      : "Select points, blocks or crates to drop",
  ),
  close: plannedAction(
    "Close loop",
    { label: "Close the loop" },
    onTrack((track, { line }) => (track.record.closed ? "It is a loop already" : () => closeTrack(line, track))),
  ),
  open: plannedAction(
    "Open loop",
    { label: "Open the loop", help: () => "At the selected point, or else by taking out the closing segment" },
    onTrack((track, editor) =>
      track.record.closed ? () => openTrack(editor.line, track, onlyPoint(editor)?.index) : "The track is not a loop",
    ),
  ),
  reverse: plannedAction(
    "Reverse track",
    { label: "Reverse the track", icon: ArrowLeftRight },
    onTrack((track, editor) => () => reverseTrack(editor.line, track)),
  ),
  grind: plannedAction(
    "Make grind rail",
    {
      label: "Make it a grind rail",
      icon: Waves,
      help: () => "A tube for riders to grind in a playtest. Its points' rolls say which way is up",
    },
    onTrack((track) => {
      const key = keyOf("track", track.id);
      // The track is selected, since its own details have the radius.
      const plan = () => ({ ops: [set(key, { grind: "constant" })], select: [key], message: "" });
      return isGrindRail(track) ? "It is a grind rail already" : plan;
    }),
  ),
  split: plannedAction("Split track", { label: "Split the track here", icon: Split }, (editor) => {
    const point = onlyPoint(editor);
    if (!point || endOf(point)) {
      return "Select a point between two others";
    }
    return () => splitTrack(editor.line, point.track, point.index);
  }),
  join: plannedAction("Join tracks", { label: "Join the tracks", icon: Merge, keys: ["J"] }, (editor) => {
    const [a, b] = endsToJoin(editor);
    if (!a || !b) {
      return "Select two open tracks, or an end point of each";
    }
    return () => joinTracks(editor.line, a, b);
  }),
} satisfies Record<string, Action>;

/** Points and stations keep the clearance. All else comes to rest, and crates and notes do so on platforms too. */
function planDrop({ line, layout, selection, level, preferences, units }: Editor): PlanResult {
  const movables = movablesOf(layout, selection.keys.value).filter(({ key }) => key.kind !== "backdrop");
  const falling = new Set(movables.map(({ key }) => keyText(key)));
  const isFalling = (key: Key) => falling.has(keyText(key));
  const keepsClearance = ({ kind }: Key) => kind === "point" || kind === "station";
  const clearance = preferences.clearance.value;

  const ops = movables.map(({ key, position }) => {
    const isLoose = key.kind === "crate" || key.kind === "note";
    const floor = isLoose ? restingHeight(line, level, position, isFalling) : level.heightUnder(position, isFalling);
    const [, , height] = roundForStorage([0, 0, floor + (keepsClearance(key) ? clearance : 0)]);
    return set(key, { position: [position[0], position[1], height] });
  });
  const keys = movables.map(({ key }) => key);
  const where = keys.some(keepsClearance) ? ` ${units.format(clearance, "cm")} above` : "";
  return { ops, select: [...selection.keys.value], message: `Dropped ${describeKeys(keys)} to${where} the surface` };
}

/** The two selected end points, or the ends of two selected tracks that are nearest to each other. */
function endsToJoin(editor: Editor): TrackEnd[] {
  const points = selectedPoints(editor);
  if (points.length === 2) {
    return points.flatMap((point) => {
      const end = endOf(point);
      return end ? [{ track: point.track, end }] : [];
    });
  }

  const tracks = editor.selection.ofKind("track").flatMap(({ id }) => editor.line.track(id) ?? []);
  const [first, second] = tracks;
  if (!first || !second || tracks.length > 2 || first.record.closed || second.record.closed) {
    return [];
  }
  const endsOf = (track: BakedTrack) => (["start", "end"] as const).map((end) => ({ track, end }));
  const spotOf = ({ track, end }: TrackEnd) => track.curve.positionAt(end === "start" ? 0 : track.curve.length);
  const pairs = endsOf(first).flatMap((a) => endsOf(second).map((b): [TrackEnd, TrackEnd] => [a, b]));
  return minBy(pairs, ([a, b]) => distance(spotOf(a), spotOf(b))) ?? [];
}
