import { keyOf } from "../../../core/document/key";
import type { BakedTrain } from "../../../core/ride/train";
import { rideActions } from "../../../editor/actions/ride";
import { ActionButton } from "../controls/button";
import { useEditor } from "../editor-context";
import { editTargetOf } from "../fields/binding";
import { FieldRow } from "../fields/field-row";
import { PropertyRows } from "../fields/properties";
import { choicesOf, Section } from "./section";
import { WagonList } from "./wagons";

export function TrainFields() {
  const editor = useEditor();
  const target = editTargetOf(editor, editor.selection.ofKind("train"));
  const row = { kind: "train", target } as const;

  const track = editor.activeTrack;
  const shareTrack = target.records.every((record) => record.track === track?.id);
  const stations = choicesOf(track?.stations.map(({ record }) => record) ?? []);
  const automatic = { value: "", label: target.records[0]?.reverse ? "The last stop" : "The first stop" };

  return (
    <>
      <FieldRow {...row} name="name" />
      <FieldRow
        {...row}
        name="track"
        choices={choicesOf(editor.layout.tracks)}
        extraFields={() => ({ startStation: null })}
      />
      <FieldRow {...row} name="config" choices={choicesOf(editor.layout.configs)} />
      {shareTrack && <FieldRow {...row} name="startStation" choices={[automatic, ...stations]} />}
      <FieldRow {...row} name="reverse" />
      <FieldRow
        {...row}
        name="atEnd"
        noEffectReason={shareTrack && track?.record.closed ? "A loop has no end" : undefined}
      />
      <FieldRow {...row} name="color" />
      <PropertyRows target={target} />
    </>
  );
}

/** The two wagon buttons. The list itself is shown once the train is selected. */
export function WagonsSection({ train }: { train: BakedTrain }) {
  const { selection, units } = useEditor();
  const key = keyOf("train", train.id);

  return (
    <Section title={`${train.record.name} · Wagons`} tools={<small>{units.format(train.length, "cm", 1)}</small>}>
      {selection.has(key) && <WagonList owner={key} />}
      <ActionButton action={rideActions.loadWagons} />
      <ActionButton action={rideActions.refreshWagons} />
    </Section>
  );
}
