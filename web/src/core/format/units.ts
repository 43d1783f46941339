import type { Unit as FieldUnit } from "../document/field";
import { roundOff } from "../math/rounding";
import { evaluate } from "./arithmetic";

/** A network's delays are no fields of a layout. */
export type Unit = FieldUnit | "ms";

/** A unit as it is shown and typed. */
interface DisplayUnit {
  readonly symbol: string;
  /** How many of the layout's own units make one of it. */
  readonly size: number;
  readonly decimals: number;
  /** What an arrow key adds. */
  readonly step: number;
}

const plainNumber: DisplayUnit = { symbol: "", size: 1, decimals: 3, step: 0.05 };

/** For each of a layout's units, those that may be typed in its place. The first is the default. */
const alternatives: Record<Unit, readonly [DisplayUnit, ...DisplayUnit[]]> = {
  cm: [
    { symbol: "m", size: 100, decimals: 2, step: 0.5 },
    { symbol: "cm", size: 1, decimals: 1, step: 10 },
    { symbol: "mm", size: 0.1, decimals: 0, step: 100 },
    { symbol: "km", size: 100_000, decimals: 3, step: 0.01 },
  ],
  "cm/s": [
    { symbol: "km/h", size: 100_000 / 3600, decimals: 1, step: 1 },
    { symbol: "cm/s", size: 1, decimals: 1, step: 10 },
    { symbol: "m/s", size: 100, decimals: 2, step: 0.5 },
  ],
  s: [
    { symbol: "s", size: 1, decimals: 2, step: 1 },
    { symbol: "min", size: 60, decimals: 2, step: 0.5 },
  ],
  ms: [
    { symbol: "ms", size: 1, decimals: 0, step: 10 },
    { symbol: "s", size: 1000, decimals: 2, step: 0.1 },
  ],
  "°": [{ symbol: "°", size: 1, decimals: 1, step: 1 }],
  "%": [{ symbol: "%", size: 1, decimals: 1, step: 0.5 }],
  g: [{ symbol: "g", size: 1, decimals: 2, step: 0.01 }],
  "g/s": [{ symbol: "g/s", size: 1, decimals: 2, step: 0.05 }],
  Hz: [{ symbol: "Hz", size: 1, decimals: 2, step: 0.05 }],
  "1/s²": [{ symbol: "1/s²", size: 1, decimals: 1, step: 5 }],
};

/** Shows and reads numbers in the units that the designer prefers. */
export class Units {
  constructor(private readonly preferences: Record<"lengthUnit" | "speedUnit", { readonly value: string }>) {}

  display(unit: Unit | undefined): DisplayUnit {
    if (!unit) {
      return plainNumber;
    }
    const preferred = [this.preferences.lengthUnit.value, this.preferences.speedUnit.value];
    return alternatives[unit].find(({ symbol }) => preferred.includes(symbol)) ?? alternatives[unit][0];
  }

  /** The number alone, as it stands in a field. */
  digits(value: number, unit: Unit | undefined, decimals?: number): string {
    const display = this.display(unit);
    return String(Number((value / display.size).toFixed(decimals ?? display.decimals)));
  }

  /** The number and its unit. */
  format(value: number, unit: Unit | undefined, decimals?: number): string {
    const { symbol } = this.display(unit);
    const space = symbol === "" || symbol === "°" ? "" : " ";
    return this.digits(value, unit, decimals) + space + symbol;
  }

  /** Reads such as "12", "12,5", "1250 cm" or "20*2" into the layout's unit, or says what is wrong. */
  parse(text: string, unit: Unit | undefined): number | { problem: string } {
    const typed = text.trim().replace("−", "-");
    const [, sum = "", symbol] = /^(.*[\d.,)])\s*([^\d.,]*)$/.exec(typed.replace(/\s*1\/s²$/, "")) ?? [];
    const [ambiguous] = /(?<![\d.,])[-+]?[1-9]\d{0,2},\d{3}(?!\d)/.exec(sum) ?? [];
    const value = evaluate(sum.replaceAll(",", "."));
    if (value === undefined) {
      return { problem: "Needs a number" };
    }
    if (ambiguous) {
      return { problem: `Write ${ambiguous.replace(",", "")} or ${ambiguous.replace(",", ".")}` };
    }

    const known = unit ? alternatives[unit] : [];
    const display = symbol
      ? known.find((candidate) => candidate.symbol.toLowerCase() === symbol.toLowerCase())
      : this.display(unit);
    if (!display) {
      const symbols = known.map((candidate) => candidate.symbol).join(", ");
      return { problem: unit ? `Needs a number in ${symbols}` : "Needs a number with no unit" };
    }
    return roundOff(value * display.size);
  }
}
