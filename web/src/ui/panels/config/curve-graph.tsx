import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { fieldOf } from "../../../core/document/defaults";
import { set } from "../../../core/document/op";
import { type CurveName, SpeedCurveEditor } from "../../../editor/graphs/speed-curve-editor";
import { useEditor } from "../context";
import { useHand } from "../controls/use-hand";
import { useSize } from "../controls/use-size";
import { RowLabel } from "../fields/row";

const nudges: Readonly<Record<string, readonly [right: number, up: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

const howTo = "Click to add a key, drag to move it, double-click to remove it. By keyboard: arrows, + and Delete.";

/** The two authored curves. They are greyed out while the exponents are in use. */
export function CurveGraphs({ off }: { off: boolean }) {
  return (
    <div class={off ? "curves off" : "curves"}>
      <CurveGraph name="accelCurve" off={off} />
      <CurveGraph name="decelCurve" off={off} />
    </div>
  );
}

function CurveGraph({ name, off }: { name: CurveName; off: boolean }) {
  const editor = useEditor();
  const hand = useMemo(() => new SpeedCurveEditor(editor, name), [editor, name]);
  const graph = useRef<HTMLDivElement>(null);
  const handlers = useHand(hand);
  hand.size = useSize(graph);

  // Without the focus on the key, Delete would go to the selected config.
  const touched = hand.touched.value;
  useLayoutEffect(() => touched && graph.current?.querySelectorAll("button")[touched.index]?.focus(), [touched]);

  const field = fieldOf("config", name);
  const pixels = hand.keys.map((key) => hand.pixelOf(key));
  const line = pixels.map(({ x, y }) => `${x},${y}`).join(" ");
  const feet = ([1, 0] as const).map((alpha) => hand.pixelOf([alpha, 0])).map(({ x, y }) => `${x},${y}`);

  const isDefault = String(hand.keys) === String(field.default);
  const reset = () =>
    editor.edit(
      "Reset curve",
      editor.selection.ofKind("config").map((key) => set(key, { [name]: null })),
    );
  const press = (index: number, event: KeyboardEvent) => {
    const nudge = nudges[event.key];
    const step = event.shiftKey ? 0.1 : 0.01;
    if (nudge) {
      hand.nudge(index, nudge[0] * step, nudge[1] * step);
    } else if (event.key === "Delete" || event.key === "Backspace") {
      hand.remove(index);
    } else if (event.key === "+" || event.key === "Insert") {
      hand.addAfter(index);
    } else {
      return;
    }
    event.preventDefault();
  };

  return (
    <div>
      <RowLabel
        label={field.label}
        help={off ? "The exponents are in use instead" : `${field.help} ${howTo}`}
        reset={isDefault || off ? undefined : reset}
      />
      <div
        ref={graph}
        class="curve"
        data-curve={name}
        style={{ cursor: hand.target.value?.cursor }}
        {...(!off && handlers)}
      >
        <svg aria-hidden="true">
          <polygon points={`${line} ${feet.join(" ")}`} />
          <polyline points={line} />
        </svg>
        {hand.keys.map(([alpha, fraction], i) => (
          <button
            key={i}
            type="button"
            class={hand.target.value?.hit === i ? "key lit" : "key"}
            disabled={off}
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
