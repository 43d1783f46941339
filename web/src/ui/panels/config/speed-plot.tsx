import { useMemo, useRef } from "preact/hooks";
import type { Config } from "../../../core/document/records.generated";
import { Chart, ticksIn } from "../../../editor/graphs/chart";
import { previewLeg } from "../../../editor/graphs/config-preview-leg";
import { useSize } from "../controls/use-size";
import { useEditor } from "../editor-context";
import { RowLabel } from "../fields/row";

const margins = { side: 8, top: 22, bottom: 20 };

/** The speed that a config gives, from stop to stop. */
export function SpeedPlot({ config }: { config: Config }) {
  const { units } = useEditor();
  const plot = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(plot);
  const { length = 0, duration = 0, samples = [] } = useMemo(() => previewLeg(config), [config]) ?? {};

  const top = Math.max(...samples.map(({ speed }) => speed), 1);
  const { side, bottom } = margins;
  const area = { x: side, y: margins.top, width: width - 2 * side, height: height - margins.top - bottom };
  const chart = new Chart(area, { min: 0, max: duration }, { min: 0, max: top });
  const at = (time: number, speed: number) => Object.values(chart.pixelOf(time, speed)).join(",");
  const line = samples.map(({ speed }, i) => at((duration * i) / (samples.length - 1), speed)).join(" ");
  const summary = `${units.format(length, "cm", 0)} in ${units.format(duration, "s", 1)}`;

  return (
    <div>
      <RowLabel label="Resulting speed" help="Against time, on a leg that is just long enough to cruise." />
      <div ref={plot} class="curve plot">
        <svg role="img" aria-label={`Speed over a leg of ${summary}`}>
          <polygon points={`${at(0, 0)} ${line} ${at(duration, 0)}`} />
          <polyline points={line} />
          <text x={side} y={15}>
            {units.format(top, "cm/s", 0)}
          </text>
          <text x={width - side} y={15} text-anchor="end">
            {summary}
          </text>
          {ticksIn({ min: 0, max: duration * 0.94 }, width / 56).map((time) => (
            <text key={time} x={chart.pixelOf(time, 0).x} y={height - 6} text-anchor={time > 0 ? "middle" : "start"}>
              {units.format(time, "s")}
            </text>
          ))}
        </svg>
      </div>
    </div>
  );
}
