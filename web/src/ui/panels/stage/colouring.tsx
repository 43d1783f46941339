import { Palette } from "lucide";
import { colourActions } from "../../../editor/actions/review";
import { formatValue } from "../../../editor/review/channels";
import { isPast, pastLimit, type Rgb, ramp, unridden } from "../../../editor/review/color-scale";
import { useEditor } from "../context";
import { Menu } from "../controls/menu";

export function ColourMenu() {
  return <Menu label="Colour" icon={Palette} groups={[colourActions.slice(0, 1), colourActions.slice(1)]} />;
}

const css = (colour: Rgb) => `rgb(${colour.join(" ")})`;

/** What the colours of the rail stand for. */
export function Legend() {
  const { review, units } = useEditor();
  const coat = review.coat.value;
  if (review.late.coat.value) {
    return <p class="chip">Working out the colours…</p>;
  }
  if (!coat) {
    return null;
  }

  const { channel, scale, limit, values } = coat;
  return (
    <figure class="chip legend" aria-label="Colours of the rail">
      <figcaption>{channel.label}</figcaption>
      <span class="ramp" style={{ background: `linear-gradient(to right, ${ramp.map(css).join()})` }} />
      <p class="ends">
        <span>{formatValue(channel, scale.min, units)}</span>
        <span>{formatValue(channel, scale.max, units)}</span>
      </p>
      {values.some((value) => isPast(limit, value)) && <Key colour={pastLimit} text="Past the limit" />}
      {values.some(Number.isNaN) && <Key colour={unridden} text="No train comes" />}
    </figure>
  );
}

function Key({ colour, text }: { colour: Rgb; text: string }) {
  return (
    <p class="key">
      <span class="swatch" style={{ background: css(colour) }} />
      {text}
    </p>
  );
}
