import { set } from "../../../core/document/op";
import { formatClock } from "../../../core/format/time";
import { type AnchoredKind, findAnchored } from "../../../core/ride/zones-and-markers";
import { runOf } from "../../../core/traffic/run";
import { whyZoneHasNoEffect } from "../../../editor/checks/ineffective-zone";
import { markerPassings } from "../../../editor/review/passing-times";
import { anchorAt } from "../../../editor/shaping/anchor";
import { useEditor } from "../context";
import { bind, fieldLens, type Subject, subjectOf } from "../fields/binding";
import { FieldRow } from "../fields/field-row";
import { NumberInput } from "../fields/number-input";
import { PropertyRows } from "../fields/properties";
import { Fact, Row } from "../fields/row";

export function ZoneFields() {
  const editor = useEditor();
  const keys = editor.selection.ofKind("zone");
  const row = { kind: "zone", subject: subjectOf(editor, keys) } as const;
  const only = keys.length === 1 && keys[0] ? editor.find(keys[0]) : undefined;
  const idle = only && whyZoneHasNoEffect(editor, only);

  return (
    <>
      <FieldRow {...row} name="name" />
      <FieldRow {...row} name="speed" />
      {idle && (
        <p class="quiet" role="status">
          {idle}
        </p>
      )}
      <DistanceRow kind="zone" label="Start" />
      <FieldRow {...row} name="length" />
      <AnchorFact />
    </>
  );
}

export function MarkerFields() {
  const editor = useEditor();
  const subject = subjectOf(editor, editor.selection.ofKind("marker"));
  return (
    <>
      <FieldRow kind="marker" name="name" subject={subject} />
      <DistanceRow kind="marker" label="Distance" />
      <PassesFact />
      <AnchorFact />
      <PropertyRows subject={subject} />
    </>
  );
}

/** When the head of the train in hand crosses the selected marker, in the unattended run. */
function PassesFact() {
  const { selection, line, review } = useEditor();
  const [key, other] = selection.keys.value;
  const only = key && !other ? findAnchored(line, key) : undefined;
  if (!only || review.train?.track !== only.track) {
    return null;
  }
  const run = runOf(review.train);
  const passes = run.legs.flatMap((_, index) => markerPassings(run, index));
  const times = passes.filter(({ place }) => place.record === only.record).map(({ time }) => formatClock(time, 1));
  return <Fact label="Passed at">{times.join(", ") || "Never"}</Fact>;
}

/** Designers think in distances along the track. The point and the offset that are stored follow from that. */
function DistanceRow({ kind, label }: { kind: AnchoredKind; label: string }) {
  const editor = useEditor();
  const selected = editor.selection.ofKind(kind).flatMap((key) => findAnchored(editor.line, key) ?? []);
  const subject: Subject = {
    records: selected.map(({ from }) => ({ from })),
    ops: (patchOf) =>
      selected.map(({ key, track, from }, i) => set(key, anchorAt(track, Number(patchOf({ from }, i).from)))),
  };
  const binding = bind(editor, subject, fieldLens<number>("from"), `Set ${label.toLowerCase()}`);
  const range = { min: 0, max: Math.min(...selected.map(({ track }) => track.curve.length)) };

  return (
    <Row label={label} help="Along the track, from its first point.">
      <NumberInput label={label} unit="cm" range={range} binding={binding} />
    </Row>
  );
}

function AnchorFact() {
  const { selection, line } = useEditor();
  const [key, other] = selection.keys.value;
  const only = key && !other ? findAnchored(line, key) : undefined;
  return only ? (
    <Fact label="Follows">
      Point {only.track.pointIndex(only.record.point)} · {only.track.record.name}
    </Fact>
  ) : null;
}
