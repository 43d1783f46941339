import { computed } from "@preact/signals";
import { type PointKey, uniqueKeys } from "../../../core/document/key";
import type { Fields } from "../../../core/document/op";
import type { Vec3 } from "../../../core/document/records.generated";
import { noTangents } from "../../../core/spline/shape";
import { editActions } from "../../../editor/actions/edit";
import { networkActions } from "../../../editor/actions/network";
import { shapeActions } from "../../../editor/actions/shape";
import { stationActions } from "../../../editor/actions/stations";
import {
  type HandleMode,
  handleModeOf,
  type Side,
  tangentsOf,
  withMovedTangent,
  withTangents,
} from "../../../editor/edits/tangents";
import { measureSegment, setSegment } from "../../../editor/shaping/segment-length-and-grade";
import type { Editor } from "../../../editor/state/editor";
import { onlyPoint, placeOf } from "../../../editor/state/selected-points";
import { leadingPoint } from "../../../editor/state/tied-points";
import { AvailableActions } from "../controls/button";
import { useDerived } from "../controls/use-derived";
import { useEditor } from "../editor-context";
import { adjustment, type Binding, type EditTarget, editTargetOf } from "../fields/binding";
import { FieldRow } from "../fields/field-row";
import { NumberRow } from "../fields/number-input";
import { ReadOnlyRow } from "../fields/row";

const { straight, arc, helix, corner, split, join, evenGrade } = shapeActions;
const forOne = [straight, arc, helix, corner, editActions.insertPoint, split, networkActions.detach];
const forSeveral = [evenGrade, join, stationActions.spawnAtSelected];

export function PointFields() {
  const editor = useEditor();
  const keys = editor.selection.points;
  const target = editTargetOf(editor, keys);
  const { only, areCustom, leaders } = useDerived(() => ({
    only: onlyPoint(editor)?.key,
    areCustom: target.records.every(({ type }) => type === "custom"),
    leaders: uniqueKeys(keys.map((key) => leadingPoint(editor.layout, key))),
  }));

  const tangentsAt = (index: number) => {
    const key = keys[index];
    return (key && tangentsOf(editor.line, key)) ?? noTangents;
  };
  const tieAt = (index: number) =>
    handleModeOf(target.records[index]?.handles as HandleMode | undefined, tangentsAt(index));
  /** A point that becomes custom starts with the tangents that it has, so the rail does not move. */
  const withType = (type: unknown, index: number): Fields =>
    type === "custom" ? withTangents(tangentsAt(index)) : { arrive: null, leave: null, handles: null };
  const withTie = (tie: unknown, index: number): Fields =>
    withTangents(withMovedTangent(tangentsAt(index), "leave", tangentsAt(index).leave, tie as HandleMode));

  /** Fills in the tangents that a point does not store, and moves the opposite tangent along with a typed one. */
  const withDerivedTangents = (side?: Side): EditTarget => {
    const records = target.records.map((record, i) => ({ ...record, ...tangentsAt(i), handles: tieAt(i) }));
    const withOther = (patch: Fields, i: number) =>
      side ? withTangents(withMovedTangent(tangentsAt(i), side, patch[side] as Vec3, tieAt(i))) : patch;
    return { records, ops: (patchOf) => target.ops((_, i) => withOther(patchOf(records[i] ?? {}, i), i)) };
  };

  return (
    <>
      <FieldRow kind="point" name="position" target={editTargetOf(editor, leaders)} />
      <FieldRow kind="point" name="type" target={target} extraFields={withType} />
      {areCustom && (
        <>
          <FieldRow kind="point" name="handles" target={withDerivedTangents()} extraFields={withTie} />
          <FieldRow kind="point" name="arrive" target={withDerivedTangents("arrive")} />
          <FieldRow kind="point" name="leave" target={withDerivedTangents("leave")} />
        </>
      )}
      <FieldRow kind="point" name="roll" target={target} />
      {only && <SegmentRows point={only} />}
      {only && <DistanceRow point={only} />}
      <AvailableActions actions={only ? forOne : forSeveral} />
    </>
  );
}

const lengthRow = {
  label: "Segment length",
  help: "Along the rail from the point before. Typing it moves this point.",
  unit: "cm",
  range: { min: 1, max: 1e8 },
} as const;
const gradeRow = {
  label: "Segment grade",
  help: "The rise from the point before, over the level run. Typing it moves this point.",
  unit: "%",
  range: { min: -1e4, max: 1e4 },
} as const;

/** The segment that arrives at a point. Typing either figure moves the point. */
function SegmentRows({ point }: { point: PointKey }) {
  const editor = useEditor();
  const figures = computed(() => {
    const placed = placeOf(editor.line, point);
    const segment = placed && measureSegment(placed.track, placed.index);
    return (
      segment && { length: segment.length, grade: Number.isFinite(segment.grade) ? segment.grade * 100 : undefined }
    );
  });
  if (useDerived(() => !figures.value)) {
    return null;
  }

  const length = bindSegment(
    editor,
    point,
    () => figures.value?.length,
    (value) => ({ length: value }),
  );
  const grade = bindSegment(
    editor,
    point,
    () => figures.value?.grade,
    (value) => ({ grade: value / 100 }),
  );
  return (
    <>
      <NumberRow {...lengthRow} binding={length} />
      <NumberRow {...gradeRow} binding={grade} placeholder="Vertical" />
    </>
  );
}

function bindSegment(
  editor: Editor,
  point: PointKey,
  read: () => number | undefined,
  wanted: (value: number) => Parameters<typeof setSegment>[2],
): Binding<number> {
  return {
    get value() {
      return read();
    },
    set: (typed) => {
      const placed = placeOf(editor.line, point);
      if (placed) {
        editor.applyPlan("Set segment", setSegment(placed.track, placed.index, wanted(typed)));
      }
    },
    adjust: () => {
      const start = placeOf(editor.line, point);
      return adjustment(editor, "Set segment", (dragged) => {
        const plan = start && setSegment(start.track, start.index, wanted(dragged));
        return plan && "ops" in plan ? plan.ops : [];
      });
    },
  };
}

function DistanceRow({ point }: { point: PointKey }) {
  const editor = useEditor();
  const text = computed(() => {
    const placed = placeOf(editor.line, point);
    return placed && editor.units.format(placed.track.curve.knotDistance(placed.index), "cm");
  });
  return <ReadOnlyRow label="Distance">{text}</ReadOnlyRow>;
}
