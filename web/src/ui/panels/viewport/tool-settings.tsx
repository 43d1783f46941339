import type { Signal } from "@preact/signals";
import { X } from "lucide";
import type { ComponentChildren } from "preact";
import { fieldOf } from "../../../core/document/defaults";
import type { Action } from "../../../editor/actions/action";
import { heightsOfLevel, levelActions } from "../../../editor/actions/level";
import { toolActions } from "../../../editor/actions/tools";
import { ActionButton, IconButton } from "../controls/button";
import { useEditor } from "../editor-context";
import { type Binding, bindLocal, bindSignal } from "../fields/binding";
import { ChoiceInput } from "../fields/inputs";
import { NumberInput, NumberRow, type NumberRules } from "../fields/number-input";
import { ReadOnlyRow } from "../fields/row";

const coordinate = { unit: "cm", range: fieldOf("point", "position").range } as const;
const finish: Action = { ...toolActions.move, label: "Finish", icon: undefined, keys: ["Enter"], on: undefined };

const drawModes = [
  { value: "height", label: "At a height of" },
  { value: "surface", label: "Above the surface by" },
];

/** A small form over the viewport. */
export function Card({ title, close, children }: { title: string; close(): void; children: ComponentChildren }) {
  return (
    <section class="chip card section" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <IconButton label="Close" icon={X} onPress={close} />
      </header>
      {children}
    </section>
  );
}

interface SettingProps extends NumberRules {
  readonly label: string;
  readonly help?: string;
  readonly value: Signal<number>;
}

/** A row for a number that is a setting, and no part of the layout. */
export function Setting({ value, ...row }: SettingProps) {
  return <NumberRow {...row} binding={bindSignal(value)} />;
}

export function DrawSettings() {
  const { tools, preferences } = useEditor();
  const { drawHeight, clearance } = preferences;
  const { isOnSurface, chosenMode } = tools.draw;
  const mode = { ...bindSignal(chosenMode), value: isOnSurface ? "surface" : "height" };
  const height = bindLocal(tools.draw.height.value, (value) => {
    tools.draw.height.value = value;
    drawHeight.value = value;
  });

  return (
    <div class="chip settings">
      <ChoiceInput label="Where new points go" binding={mode} choices={drawModes} />
      {isOnSurface ? (
        <NumberInput label="Clearance" {...coordinate} binding={bindSignal(clearance)} />
      ) : (
        <NumberInput label="Height of new points" {...coordinate} binding={height} />
      )}
      <ActionButton action={finish} />
    </div>
  );
}

export function Measurements() {
  const { tools, units } = useEditor();
  const { measurement, plan, to } = tools.measure;
  const close = () => tools.use("move");
  if (plan.value) {
    const calibrate = (length: number) => {
      tools.measure.calibrate(length);
      close();
    };
    // The field cannot be dragged, because the first change closes the form.
    const length: Binding<number> = { ...bindLocal(0, calibrate), value: undefined, mixed: false };
    const measured = to.value && measurement?.straight ? units.digits(measurement.straight, "cm") : undefined;
    return (
      <Card title="Scale the plan" close={close}>
        {measured ? (
          <NumberRow
            label="Real distance"
            unit="cm"
            range={{ min: 1, max: 1e8 }}
            binding={length}
            placeholder={measured}
            isPrompt
          />
        ) : (
          <p class="quiet">Click two spots on it whose distance you know, such as the ends of its scale bar.</p>
        )}
      </Card>
    );
  }

  const { straight = 0, run = 0, rise = 0, alongRail } = measurement ?? {};
  return measurement ? (
    <Card title="Measure" close={close}>
      <ReadOnlyRow label="Distance">{units.format(straight, "cm")}</ReadOnlyRow>
      <ReadOnlyRow label="Level">{units.format(run, "cm")}</ReadOnlyRow>
      <ReadOnlyRow label="Rise">{units.format(rise, "cm")}</ReadOnlyRow>
      <ReadOnlyRow label="Grade">{run > 0.01 ? units.format((100 * rise) / run, "%") : "–"}</ReadOnlyRow>
      {alongRail !== undefined && <ReadOnlyRow label="Along the rail">{units.format(alongRail, "cm")}</ReadOnlyRow>}
    </Card>
  ) : null;
}

export function SectionCut({ height }: { height: number }) {
  const editor = useEditor();
  const { min, max } = heightsOfLevel(editor);
  const binding = bindSignal(editor.level.cut);
  return (
    <div class="chip settings">
      <span>Cut at</span>
      <input
        type="range"
        aria-label="Slide the section cut"
        min={Math.floor(min)}
        max={Math.ceil(max)}
        value={height}
        onInput={(event) => binding.set(event.currentTarget.valueAsNumber)}
        onPointerUp={(event) => event.currentTarget.blur()}
      />
      <NumberInput label="Height of the section cut" {...coordinate} binding={binding} />
      <ActionButton
        action={{ ...levelActions.sectionCut, label: "End the section cut", icon: X, on: undefined }}
        iconOnly
      />
    </div>
  );
}
