/** One row of the server's table of fields, from which the panels are made. */
export interface Field {
  readonly name: string;
  readonly type: "text" | "reference" | "choice" | "color" | "flag" | "number" | "vector" | "curve" | "wagons";
  readonly label: string;
  readonly help: string;
  readonly group?: string;
  readonly unit?: Unit;
  readonly range?: { readonly min: number; readonly max: number };
  readonly choices?: readonly string[];
  /** A field has a default, or is required, or else may be unset. */
  readonly default?: unknown;
  readonly required?: boolean;
}

export type Unit = "cm" | "cm/s" | "s" | "°";

export interface KindSchema {
  readonly title: string;
  readonly limit: number;
  readonly fields: readonly Field[];
}
