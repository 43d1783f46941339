import type { ComponentChildren } from "preact";
import type { Field } from "../../../core/document/field";
import type { Unit, Units } from "../../../core/format/units";
import { clamp } from "../../../core/math/clamp";
import { roundOff } from "../../../core/math/rounding";
import { useEditor } from "../editor-context";
import type { Binding } from "./binding";
import { dragNumber } from "./drag-number";
import { Row } from "./row";
import { TypedInput } from "./typed-input";

export interface NumberRules extends Pick<Field, "range" | "whole"> {
  readonly unit?: Unit;
}

interface Props extends NumberRules {
  readonly label: string;
  readonly binding: Binding<number>;
  readonly placeholder?: string;
  readonly before?: ComponentChildren;
  /** Text that is shown after the unit. */
  readonly note?: string;
  /** The field shares its row, so a long number shows fewer decimals. */
  readonly narrow?: boolean;
  /** The field is a prompt. It takes the focus, and cannot be dragged or stepped. */
  readonly isPrompt?: boolean;
  /** What emptying the field does, where it may be empty. */
  clear?(): void;
}

const pixelsPerStep = 5;
const narrowDigits = 5;

/** A number with its unit, which can be typed, dragged or stepped with the arrow keys. */
export function NumberInput({ label, binding, placeholder, before, note, narrow, isPrompt, clear, ...rules }: Props) {
  const { units } = useEditor();
  const { symbol, size, step, decimals } = units.display(rules.unit);
  const { min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY } = rules.range ?? {};

  const steppedBy = (steps: number): number => {
    const shown = (binding.value ?? 0) / size + steps * (rules.whole ? 1 : step);
    return clamp(roundOff(Number(shown.toFixed(rules.whole ? 0 : decimals)) * size), min, max);
  };
  const commit = (text: string): string | undefined => {
    if (text.trim() === "" && clear) {
      clear();
      return undefined;
    }
    const value = units.parse(text, rules.unit);
    const problem = typeof value === "number" ? problemWith(value, rules, units) : value.problem;
    if (typeof value === "number" && !problem && value !== binding.value) {
      binding.set(value);
    }
    return problem;
  };

  const wholeDigits = binding.value === undefined ? 0 : units.digits(binding.value, rules.unit, 0).length;
  const shownDecimals = narrow ? clamp(narrowDigits - wholeDigits, 0, decimals) : decimals;
  const isSteppable = !binding.mixed && !isPrompt;

  return (
    <TypedInput
      class="number"
      label={label}
      text={binding.value === undefined ? "" : units.digits(binding.value, rules.unit, shownDecimals)}
      focused={isPrompt}
      placeholder={binding.mixed ? "Mixed" : placeholder}
      before={before}
      after={<span class="unit">{[symbol, note].filter(Boolean).join(" · ")}</span>}
      commit={commit}
      onArrow={(direction, { shiftKey }) => isSteppable && binding.set(steppedBy(direction * (shiftKey ? 10 : 1)))}
      onPointerDown={(event) =>
        isSteppable && dragNumber(event, (pixels) => steppedBy(pixels / pixelsPerStep), binding.adjust)
      }
    />
  );
}

/** A number in a row of its own, under the same label. */
export function NumberRow({ help, ...input }: Props & { readonly help?: string }) {
  return (
    <Row label={input.label} help={help}>
      <NumberInput {...input} />
    </Row>
  );
}

function problemWith(value: number, { range, unit, whole }: NumberRules, units: Units): string | undefined {
  if (whole && !Number.isInteger(value)) {
    return "Needs a whole number";
  }
  if (range && value < range.min) {
    return `Needs at least ${units.format(range.min, unit, 3)}`;
  }
  if (range && value > range.max) {
    return `May be at most ${units.format(range.max, unit, 3)}`;
  }
  return Number.isFinite(value) ? undefined : "Is too large";
}
