import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { fieldOf } from "../../../core/document/defaults";
import { set } from "../../../core/document/op";
import type { Config } from "../../../core/document/records.generated";
import { type CurveName, SpeedCurveEditor } from "../../../editor/graphs/speed-curve-editor";
import { usePointerHandlers } from "../controls/use-pointer-handlers";
import { useSize } from "../controls/use-size";
import { useEditor } from "../editor-context";
import { RowLabel } from "../fields/row";
import { SpeedPlot } from "./speed-plot";

const nudges: Readonly<Record<string, readonly [right: number, up: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

const howTo = "Click to add a key, drag to move it, double-click to remove it. By keyboard: arrows, + and Delete.";

/** The two authored curves, which are greyed out while the exponents are in use, and the speed that results. */
export function CurveGraphs({ config }: { config: Config }) {
  const disabled = !config.useCurves;
  return (
    <>
      <div class={disabled ? "curves disabled" : "curves"}>
        <CurveGraph name="accelCurve" disabled={disabled} />
        <CurveGraph name="decelCurve" disabled={disabled} />
      </div>
      <SpeedPlot config={config} />
    </>
  );
}

function CurveGraph({ name, disabled }: { name: CurveName; disabled: boolean }) {
  const editor = useEditor();
  const curveEditor = useMemo(() => new SpeedCurveEditor(editor, name), [editor, name]);
  const graph = useRef<HTMLDivElement>(null);
  const handlers = usePointerHandlers(curveEditor);
  curveEditor.size = useSize(graph);

  // Without the focus on the key, Delete would go to the selected config.
  const touched = curveEditor.touched.value;
  useLayoutEffect(() => touched && graph.current?.querySelectorAll("button")[touched.index]?.focus(), [touched]);

  const field = fieldOf("config", name);
  const pixels = curveEditor.keys.map((key) => curveEditor.pixelOf(key));
  const line = pixels.map(({ x, y }) => `${x},${y}`).join(" ");
  const feet = ([1, 0] as const).map((alpha) => curveEditor.pixelOf([alpha, 0])).map(({ x, y }) => `${x},${y}`);

  const isDefault = String(curveEditor.keys) === String(field.default);
  const resetOps = () => editor.selection.ofKind("config").map((key) => set(key, { [name]: null }));
  const press = (index: number, event: KeyboardEvent) => {
    const nudge = nudges[event.key];
    const step = event.shiftKey ? 0.1 : 0.01;
    if (nudge) {
      curveEditor.nudge(index, nudge[0] * step, nudge[1] * step);
    } else if (event.key === "Delete" || event.key === "Backspace") {
      curveEditor.remove(index);
    } else if (event.key === "+" || event.key === "Insert") {
      curveEditor.addAfter(index);
    } else {
      return;
    }
    event.preventDefault();
  };

  return (
    <div>
      <RowLabel
        label={field.label}
        help={disabled ? "The exponents are in use instead" : `${field.help} ${howTo}`}
        reset={isDefault || disabled ? undefined : () => editor.edit("Reset curve", resetOps())}
      />
      <div
        ref={graph}
        class="curve"
        data-curve={name}
        style={{ cursor: curveEditor.target.value?.cursor }}
        {...(!disabled && handlers)}
      >
        <svg aria-hidden="true">
          <polygon points={`${line} ${feet.join(" ")}`} />
          <polyline points={line} />
        </svg>
        {curveEditor.keys.map(([alpha, fraction], i) => (
          <button
            key={i}
            type="button"
            class={curveEditor.target.value?.hit === i ? "key hovered" : "key"}
            disabled={disabled}
            aria-label={`${field.label}: ${percent(fraction)} of the speed at ${percent(alpha)} of the distance`}
            style={{ left: `${pixels[i]?.x}px`, top: `${pixels[i]?.y}px` }}
            onKeyDown={(event) => press(i, event)}
          />
        ))}
      </div>
    </div>
  );
}

function percent(share: number): string {
  return `${Math.round(share * 100)} %`;
}
