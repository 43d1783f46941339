import { RotateCcw } from "lucide";
import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import { IconButton } from "../controls/button";

interface LabelProps {
  readonly label: string;
  readonly help?: string;
  /** Given only while the value is not the default. */
  readonly reset?: () => void;
}

interface Props extends LabelProps {
  /** It has no effect just now, and this says why. */
  readonly idle?: string;
  /** The same, and it cannot be edited either. */
  readonly off?: string;
  /** Puts the label above, for inputs that need the whole width. */
  readonly wide?: boolean;
  readonly children: ComponentChildren;
}

/** Why none of the rows within can be edited, if they cannot. */
export const RowsOff = createContext<string | undefined>(undefined);

/** A label and its input. */
export function Row({ label, help, idle, off: ownOff, wide, reset, children }: Props) {
  const off = useContext(RowsOff) ?? ownOff;
  const classes = ["row", wide && "wide", (idle || off) && "idle"].filter(Boolean).join(" ");
  return (
    <fieldset class={classes} disabled={off !== undefined}>
      <RowLabel label={label} help={off ?? idle ?? help} reset={off ? undefined : reset} />
      {children}
    </fieldset>
  );
}

export function RowLabel({ label, help, reset }: LabelProps) {
  return (
    <span class="label">
      <span data-tip="" data-tip-more={help}>
        {label}
      </span>
      {reset && <IconButton label={`Reset ${label.toLowerCase()}`} icon={RotateCcw} onPress={reset} />}
    </span>
  );
}

/** A figure that is worked out, and cannot be edited. */
export function Fact({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <Row label={label}>
      <span class="fact">{children}</span>
    </Row>
  );
}
