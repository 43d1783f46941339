import { editActions } from "../../actions/edit";
import type { Fields } from "../../document/op";
import { storable } from "../../editing/points";
import { useEditor } from "../context";
import { ActionButton } from "../controls/button";
import { type Subject, subjectOf } from "../fields/binding";
import { FieldRow } from "../fields/field-row";
import { Fact } from "../fields/row";

export function PointFields() {
  const editor = useEditor();
  const keys = editor.selection.points;
  const subject = subjectOf(editor, keys);

  const placeOf = (index: number) => {
    const key = keys[index];
    const track = key && editor.line.track(key.track);
    const knot = key && track?.pointIndex(key.id);
    return track && knot !== undefined ? { curve: track.curve, knot } : undefined;
  };
  /** A point that becomes custom starts with the tangents that it has, so the rail does not move. */
  const tangentsFor = (type: unknown, index: number): Fields => {
    const place = type === "custom" ? placeOf(index) : undefined;
    const tangents = place?.curve.tangents(place.knot);
    return tangents
      ? { arrive: storable(tangents.arrive), leave: storable(tangents.leave) }
      : { arrive: null, leave: null };
  };
  const only = keys.length === 1 ? placeOf(0) : undefined;

  return (
    <>
      <FieldRow kind="point" name="position" subject={subject} />
      <FieldRow kind="point" name="type" subject={subject} also={tangentsFor} />
      {subject.records.every(({ type }) => type === "custom") && (
        <>
          <FieldRow kind="point" name="arrive" subject={withBothTangents(subject)} />
          <FieldRow kind="point" name="leave" subject={withBothTangents(subject)} />
        </>
      )}
      <FieldRow kind="point" name="roll" subject={subject} />
      {only && <Fact label="Distance">{editor.units.format(only.curve.knotDistance(only.knot), "cm")}</Fact>}
      {only && <ActionButton action={editActions.insertPoint} />}
    </>
  );
}

/** A tangent that a file left out is the other one. */
function withBothTangents({ records, ops }: Subject): Subject {
  const filled = (record: Fields) => ({ arrive: record.leave, leave: record.arrive, ...record });
  return { records: records.map(filled), ops: (patchOf) => ops((record, index) => patchOf(filled(record), index)) };
}
