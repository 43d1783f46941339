import { TriangleAlert } from "lucide";
import { useEditor } from "../context";
import { Icon } from "../controls/icon";
import { useReport } from "../use-report";

const speedInterval = 0.1;

/** The active train's speed and next stop, or why it cannot run. */
export function Readout() {
  const { activeTrain, replica, units, layout } = useEditor();
  const report = useReport(({ activity }, left) => (activity === "moving" ? speedInterval : left % 1));
  if (!activeTrain || !report) {
    return null;
  }

  const { name } = activeTrain.train.record;
  if (report.activity === "stuck") {
    return (
      <div class="chip readout stuck" role="status">
        <Icon shape={TriangleAlert} />
        <p>
          <b>{name} cannot run.</b> {report.text}
        </p>
      </div>
    );
  }

  const left = report.until === undefined ? undefined : Math.max(Math.ceil(report.until - replica.clock.now()), 0);
  return (
    <div class="chip readout" data-activity={report.activity}>
      {!replica.playing.value && <span class="paused">Paused</span>}
      {layout.trains.length > 1 && <span class="quiet">{name}</span>}
      <span>
        <b class="speed">{units.digits(report.speed ?? 0, "cm/s", 0)}</b>{" "}
        <span class="quiet">{units.display("cm/s").symbol}</span>
      </span>
      <span class="doing">
        {report.text} {left !== undefined && <span class="quiet">in {left} s</span>}
      </span>
    </div>
  );
}
