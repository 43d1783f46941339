import { Palette } from "lucide";
import { colorActions } from "../../../editor/actions/review";
import { formatValue } from "../../../editor/review/channels";
import { colorScale, isOverLimit, noDataColor, overLimitColor, type Rgb } from "../../../editor/review/color-scale";
import { Menu } from "../controls/menu";
import { useEditor } from "../editor-context";

export function ColorMenu() {
  return <Menu label="Colour" icon={Palette} groups={[colorActions.slice(0, 1), colorActions.slice(1)]} />;
}

const css = (color: Rgb) => `rgb(${color.join(" ")})`;

/** What the colours of the rail stand for. */
export function Legend() {
  const { review, units } = useEditor();
  const railColors = review.railColors.value;
  if (review.late.railColors.value) {
    return <p class="chip">Working out the colours…</p>;
  }
  if (!railColors) {
    return null;
  }

  const { channel, scale, limit, values } = railColors;
  return (
    <figure class="chip legend" aria-label="Colours of the rail">
      <figcaption>{channel.label}</figcaption>
      <span class="ramp" style={{ background: `linear-gradient(to right, ${colorScale.map(css).join()})` }} />
      <p class="ends">
        <span>{formatValue(channel, scale.min, units)}</span>
        <span>{formatValue(channel, scale.max, units)}</span>
      </p>
      {values.some((value) => isOverLimit(limit, value)) && <Key color={overLimitColor} text="Past the limit" />}
      {values.some(Number.isNaN) && <Key color={noDataColor} text="No train comes" />}
    </figure>
  );
}

function Key({ color, text }: { color: Rgb; text: string }) {
  return (
    <p class="key">
      <span class="swatch" style={{ background: css(color) }} />
      {text}
    </p>
  );
}
