import { RotateCcw } from "lucide";
import type { ComponentChildren } from "preact";
import { IconButton } from "../controls/button";

interface Props {
  readonly label: string;
  readonly help?: string;
  /** It has no effect just now, and this says why. */
  readonly idle?: string;
  /** Puts the label above, for inputs that need the whole width. */
  readonly wide?: boolean;
  /** Given only while the value is not the default. */
  readonly reset?: () => void;
  readonly children: ComponentChildren;
}

/** A label and its input. */
export function Row({ label, help, idle, wide, reset, children }: Props) {
  return (
    <div class={["row", wide && "wide", idle && "idle"].filter(Boolean).join(" ")}>
      <span class="label">
        <span data-tip="" data-tip-more={idle ?? help}>
          {label}
        </span>
        {reset && <IconButton label={`Reset ${label.toLowerCase()}`} icon={RotateCcw} onPress={reset} />}
      </span>
      {children}
    </div>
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
