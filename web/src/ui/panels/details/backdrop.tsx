import type { Backdrop } from "../../../core/document/records.generated";
import { scale, sub } from "../../../core/math/vec";
import { levelActions } from "../../../editor/actions/level";
import { useEditor } from "../context";
import { ActionButton } from "../controls/button";
import { subjectOf } from "../fields/binding";
import { FieldRow } from "../fields/field-row";
import { Fact } from "../fields/row";

export function BackdropFields() {
  const editor = useEditor();
  const keys = editor.selection.ofKind("backdrop");
  const subject = subjectOf(editor, keys);
  const row = { kind: "backdrop", subject } as const;
  const only = keys.length === 1 && keys[0] ? editor.find(keys[0]) : undefined;
  const off = subject.records.some(({ locked }) => locked) ? "Unlock it to move it" : undefined;

  return (
    <>
      <FieldRow {...row} name="name" />
      <FieldRow {...row} name="locked" />
      <FieldRow {...row} name="position" off={off} />
      <FieldRow {...row} name="rotation" off={off} />
      <FieldRow {...row} name="scale" off={off} note={only?.content === "image" ? "cm/px" : "×"} />
      <FieldRow {...row} name="opacity" />
      {only && <Extent backdrop={only} />}
      {only?.content === "image" && <ActionButton action={levelActions.scalePlan} />}
      {only && <ActionButton action={levelActions.replaceBackdrop} />}
      {only?.content === "model" && <ActionButton action={levelActions.sectionCut} />}
    </>
  );
}

/** Its size, by which a model in the wrong units is known at once. Or else why it has none. */
function Extent({ backdrop }: { backdrop: Backdrop }) {
  const { level, units } = useEditor();
  const status = level.assets.statusOf(backdrop.asset);
  if (status.stage === "failed") {
    return <p class="problem sentence">{status.problem}</p>;
  }
  if (status.stage === "loading") {
    return <Fact label="Size">Loading…</Fact>;
  }
  const size = scale(sub(status.geometry.high, status.geometry.low), backdrop.scale);
  const sides = size.slice(0, backdrop.content === "image" ? 2 : 3);
  const digits = sides.map((side) => units.digits(side, "cm", side < 1000 ? 1 : 0));
  return <Fact label="Size">{`${digits.join(" × ")} ${units.display("cm").symbol}`}</Fact>;
}
