import { useRef } from "preact/hooks";
import { Chart, ticksIn } from "../../../editor/graphs/chart";
import { readingSpan } from "../../../sync/drift-meter";
import { useSize } from "../controls/use-size";
import { useEditor } from "../editor-context";

const margins = { left: 44, right: 8, top: 10, bottom: 20 };
/** In centimetres. The scale does not blow up a drift that nobody could see. */
const minScale = 20;

function signed(centimetres: number): string {
  const rounded = Number(centimetres.toFixed(Math.abs(centimetres) < 100 ? 1 : 0)) + 0;
  return `${rounded > 0 ? "+" : ""}${rounded}`.replace("-", "−");
}

/** How far the active train is shown ahead of the server's, over the last half minute. */
export function DriftPlot() {
  const { driftMeter, activeTrain, networkLab } = useEditor();
  const plot = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(plot);

  const readings = driftMeter.readings.value;
  const now = readings.at(-1)?.localTime ?? 0;
  const samples = readings.flatMap(({ localTime, drifts }) => {
    const drift = drifts.get(activeTrain?.train.id ?? "")?.drift;
    return drift === undefined ? [] : [{ time: localTime - now, drift }];
  });
  const drifts = samples.map(({ drift }) => drift);
  const [lowest, highest] = [Math.min(...drifts, 0), Math.max(...drifts, 0)];

  const { left, right, top, bottom } = margins;
  const area = { x: left, y: top, width: width - left - right, height: height - top - bottom };
  const up = { min: Math.min(lowest * 1.1, -minScale), max: Math.max(highest * 1.1, minScale) };
  const chart = new Chart(area, { min: -readingSpan, max: 0 }, up);
  const line = samples.map(({ time, drift }) => Object.values(chart.pixelOf(time, drift)).join(",")).join(" ");

  const trip = driftMeter.roundTrip.value;
  const figures = [
    `now ${signed(drifts.at(-1) ?? 0)}`,
    `worst ${signed(-lowest > highest ? lowest : highest)}`,
    trip !== undefined && `ping ${Math.round(trip * 1000)} ms`,
    networkLab.inGameMode.value && `snaps ${networkLab.game.snaps.value}`,
  ];

  return (
    <div class="drift">
      <p>
        <span data-tip="" data-tip-more="Above 0, the train is shown ahead of the server's. Below it, behind.">
          Drift in cm
        </span>
        <output class="quiet" aria-live="off">
          {activeTrain ? figures.filter(Boolean).join(" · ") : "Add a train to measure"}
        </output>
      </p>
      <div ref={plot} class="curve">
        <svg role="img" aria-label={`Drift over the last ${readingSpan} seconds`}>
          {ticksIn(up, height / 32).map((drift) => {
            const { y } = chart.pixelOf(0, drift);
            return (
              <g key={drift}>
                <line x1={left} x2={width - right} y1={y} y2={y} class={drift === 0 ? "zero" : undefined} />
                <text x={left - 6} y={y + 4} text-anchor="end">
                  {signed(drift)}
                </text>
              </g>
            );
          })}
          {ticksIn({ min: 1, max: readingSpan - 1 }, width / 80).map((seconds) => (
            <text key={seconds} x={chart.pixelOf(-seconds, 0).x} y={height - 6} text-anchor="middle">
              −{seconds} s
            </text>
          ))}
          <polyline points={line} />
        </svg>
      </div>
    </div>
  );
}
