import type { Action } from "../../../editor/actions/action";
import { type ShapeKind, shapeStepLabels } from "../../../editor/tools/shape-form";
import { ActionButton } from "../controls/button";
import { useEditor } from "../editor-context";
import { bindLocal, bindSignal } from "../fields/binding";
import { Segmented } from "../fields/inputs";
import { NumberRow } from "../fields/number-input";
import { Row } from "../fields/row";
import { Card, Setting } from "./tool-settings";

const size = { unit: "cm", range: { min: 10, max: 1e7 } } as const;
const rise = { unit: "cm", range: { min: -1e7, max: 1e7 } } as const;

const pieces = [
  { value: "straight", label: "Straight" },
  { value: "arc", label: "Arc" },
  { value: "helix", label: "Helix" },
];
const sides = [
  { value: "left", label: "Left" },
  { value: "right", label: "Right" },
];

/** The figures for a piece of rail or a rounded corner. The viewport shows the result as they are typed. */
export function ShapeFormCard({ form }: { form: ShapeKind }) {
  const { tools, units } = useEditor();
  const { shapeForm } = tools;
  const planned = shapeForm.planned.value;
  const refusal = planned && "problem" in planned ? planned : undefined;

  const kind = bindLocal<string>(form, (value) => shapeForm.open(value as ShapeKind));
  const apply: Action = {
    label: shapeStepLabels[form],
    keys: ["Enter"],
    blocked: () => refusal?.problem,
    run: () => shapeForm.apply(),
  };
  const largest = Math.floor(refusal?.largest ?? 0);
  const useLargest: Action = {
    label: `Use ${units.format(largest, "cm")}`,
    run: () => bindSignal(shapeForm.radius).set(largest),
  };

  return (
    <Card title={form === "corner" ? "Round the corner" : "Extend the track"} close={() => shapeForm.close()}>
      {form !== "corner" && <Segmented label="Piece" binding={kind} choices={pieces} />}
      {form === "straight" ? <StraightRows /> : <Setting label="Radius" value={shapeForm.radius} {...size} />}
      {form === "arc" && (
        <>
          <Setting label="Angle" value={shapeForm.angle} unit="°" range={{ min: 0.1, max: 360 }} />
          <Setting label="Rise" value={shapeForm.rise} {...rise} />
        </>
      )}
      {form === "helix" && (
        <>
          <Setting label="Turns" value={shapeForm.turns} range={{ min: 0.05, max: 50 }} />
          <Setting label="Rise per turn" value={shapeForm.risePerTurn} {...rise} />
        </>
      )}
      {(form === "arc" || form === "helix") && (
        <Row label="Turn">
          <Segmented label="Turn" binding={bindSignal(shapeForm.side)} choices={sides} />
        </Row>
      )}
      {refusal && <p class="quiet">{refusal.problem}</p>}
      {form === "corner" && largest >= size.range.min && <ActionButton action={useLargest} />}
      <ActionButton action={apply} class="primary" usesFields />
    </Card>
  );
}

function StraightRows() {
  const { length, grade } = useEditor().tools.shapeForm;
  return (
    <>
      <Setting label="Length" value={length} {...size} />
      <NumberRow
        label="Grade"
        unit="%"
        range={{ min: -1000, max: 1000 }}
        binding={bindSignal(grade)}
        placeholder="As it ends"
        clear={() => (grade.value = undefined)}
      />
    </>
  );
}
