import type { ComponentChildren } from "preact";
import type { Field } from "../../document/field";
import { tidy, type Units } from "../../editing/units";
import { clamp } from "../../ride/clamp";
import { useEditor } from "../context";
import type { Binding } from "./binding";
import { scrub } from "./scrub";
import { TypedInput } from "./typed-input";

export interface NumberRules extends Pick<Field, "unit" | "range"> {
  readonly whole?: boolean;
}

interface Props extends NumberRules {
  readonly label: string;
  readonly binding: Binding<number>;
  readonly placeholder?: string;
  readonly before?: ComponentChildren;
  /** Stands after the unit. */
  readonly note?: string;
  /** What emptying the field does, where it may be empty. */
  clear?(): void;
}

const pixelsPerStep = 5;

/** A number with its unit, which can be typed, dragged or stepped with the arrow keys. */
export function NumberInput({ label, binding, placeholder, before, note, clear, ...rules }: Props) {
  const { units } = useEditor();
  const { symbol, size, step, decimals } = units.display(rules.unit);
  const { min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY } = rules.range ?? {};

  const steppedBy = (steps: number): number => {
    const shown = (binding.value ?? 0) / size + steps * (rules.whole ? 1 : step);
    return clamp(tidy(Number(shown.toFixed(rules.whole ? 0 : decimals)) * size), min, max);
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

  return (
    <TypedInput
      class="number"
      label={label}
      text={binding.value === undefined ? "" : units.digits(binding.value, rules.unit)}
      placeholder={binding.mixed ? "Mixed" : placeholder}
      before={before}
      after={<span class="unit">{note ? `${symbol} · ${note}` : symbol}</span>}
      commit={commit}
      onArrow={(direction, { shiftKey }) => binding.mixed || binding.set(steppedBy(direction * (shiftKey ? 10 : 1)))}
      onPointerDown={(event) =>
        binding.mixed || scrub(event, (pixels) => steppedBy(pixels / pixelsPerStep), binding.adjust)
      }
    />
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
