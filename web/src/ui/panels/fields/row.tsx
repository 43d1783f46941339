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
  /** Why the field has no effect at present. It can still be edited. */
  readonly noEffectReason?: string;
  /** Why the field cannot be edited at present. */
  readonly disabledReason?: string;
  /** Puts the label above, for inputs that need the whole width. */
  readonly wide?: boolean;
  readonly children: ComponentChildren;
}

/** Why none of the rows within can be edited, if they cannot. */
export const DisabledReason = createContext<string | undefined>(undefined);

/** A label and its input. */
export function Row({ label, help, noEffectReason, disabledReason: ownReason, wide, reset, children }: Props) {
  const disabledReason = useContext(DisabledReason) ?? ownReason;
  const classes = ["row", wide && "wide", (noEffectReason || disabledReason) && "inactive"].filter(Boolean).join(" ");
  return (
    <fieldset class={classes} disabled={disabledReason !== undefined}>
      <RowLabel
        label={label}
        help={disabledReason ?? noEffectReason ?? help}
        reset={disabledReason ? undefined : reset}
      />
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

/** A row for a computed value. */
export function ReadOnlyRow({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <Row label={label}>
      <span class="fact">{children}</span>
    </Row>
  );
}
