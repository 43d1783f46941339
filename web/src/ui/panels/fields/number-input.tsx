import { computed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Field } from "../../../core/document/field";
import type { Unit, Units } from "../../../core/format/units";
import { clamp } from "../../../core/math/clamp";
import { roundOff } from "../../../core/math/rounding";
import { useDerived } from "../controls/use-derived";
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

/** A narrow field has no room for such a unit, so its row's label names it. */
export function isLongUnit(symbol: string): boolean {
  return symbol.length > 1;
}

/** A number with its unit, which can be typed, dragged or stepped with the arrow keys. */
export function NumberInput({ label, binding, placeholder, before, note, narrow, isPrompt, clear, ...rules }: Props) {
  const { units } = useEditor();
  const { symbol, size, step, decimals } = units.display(rules.unit);
  const { min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY } = rules.range ?? {};

  const steppedBy = (steps: number, from = binding.value): number => {
    const shown = (from ?? 0) / size + steps * (rules.whole ? 1 : step);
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

  const textOf = (value: number): string => {
    const room = narrow ? narrowDigits - units.digits(value, rules.unit, 0).length : decimals;
    return units.digits(value, rules.unit, clamp(room, 0, decimals));
  };
  const isMixed = useDerived(() => binding.mixed);
  const isSteppable = !isMixed && !isPrompt;

  return (
    <TypedInput
      class="number"
      label={label}
      text={computed(() => (binding.value === undefined ? "" : textOf(binding.value)))}
      focused={isPrompt}
      placeholder={isMixed ? "Mixed" : placeholder}
      before={before}
      after={<span class="unit">{[!(narrow && isLongUnit(symbol)) && symbol, note].filter(Boolean).join(" · ")}</span>}
      commit={commit}
      onArrow={(direction, { shiftKey }) => isSteppable && binding.set(steppedBy(direction * (shiftKey ? 10 : 1)))}
      onPointerDown={(event) => {
        const start = binding.value ?? 0;
        if (isSteppable) {
          dragNumber(event, (pixels) => steppedBy(pixels / pixelsPerStep, start), binding.adjust);
        }
      }}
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
