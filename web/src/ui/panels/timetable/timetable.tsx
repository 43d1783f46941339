import { useSignal } from "@preact/signals";
import { formatClock, formatDuration } from "../../../core/format/time";
import type { Run } from "../../../core/traffic/run";
import { exportActions } from "../../../editor/actions/export";
import { BottomHeader } from "../bottom-panel-header";
import { ActionButton, Button } from "../controls/button";
import { useEditor } from "../editor-context";
import { NoRun, TrainChoice } from "../train-choice";
import { LegRows } from "./leg-rows";

/** How many legs are listed at first, and added by each press. */
const pageSize = 60;

/** Lists the legs of the active train's unattended run. */
export function Timetable() {
  const { run } = useEditor().review;
  return (
    <>
      <BottomHeader>
        <TrainChoice />
        <small>{run && run.legs.length > 0 && <Totals run={run} />}</small>
        <ActionButton action={{ ...exportActions.timetable, label: "CSV" }} class="quiet-button" />
      </BottomHeader>
      {run?.legs.length ? <Table run={run} /> : <NoRun />}
    </>
  );
}

function Totals({ run }: { run: Run }) {
  const { findings, line, units, review } = useEditor();
  const gap = findings.reportOn(run.train.id)?.gap;
  const total =
    run.roundTrip === undefined
      ? `One way ${formatDuration(run.duration)}`
      : `Round trip ${formatDuration(run.roundTrip)}`;
  if (!gap) {
    return <b>{total}</b>;
  }

  const other = line.train(gap.train)?.record.name;
  return (
    <>
      <b>{total}</b> ·{" "}
      <Button
        class={gap.length > 0 ? "link" : "link problem"}
        data-tip={`Show it, at ${formatClock(gap.time)}`}
        onPress={() => review.playback.show(gap.time)}
      >
        {gap.length > 0 ? `Smallest gap ${units.format(gap.length, "cm", 1)}, to ${other}` : `Meets ${other}`}
      </Button>
    </>
  );
}

function Table({ run }: { run: Run }) {
  const shownCount = useSignal(pageSize);
  return (
    <div class="timetable">
      <div>
        <table>
          <thead>
            <tr>
              {["Leg", "Departs", "Length", "Time", "Top speed", "Cruise", "Stop"].map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {run.legs.slice(0, shownCount.value).map(({ to, direction }, index) => (
              <LegRows key={`${index} ${to} ${direction}`} run={run} index={index} />
            ))}
          </tbody>
        </table>
        {run.legs.length > shownCount.value && (
          <button type="button" class="quiet-button" onClick={() => (shownCount.value += pageSize)}>
            Show more of the {run.legs.length} legs
          </button>
        )}
      </div>
    </div>
  );
}
