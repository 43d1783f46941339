import { Flag, TriangleAlert } from "lucide";
import { formatClock } from "../../../core/format/time";
import { reviewActions } from "../../../editor/actions/review";
import { justPassed } from "../../../editor/review/passing-times";
import { routeProblems } from "../../../editor/routes/route-problems";
import { ActionButton } from "../controls/button";
import { Icon } from "../controls/icon";
import { useDerived } from "../controls/use-derived";
import { useEditor } from "../editor-context";
import { useTrainStatus } from "../use-train-status";

// In seconds.
const speedInterval = 0.1;
const markerShownFor = 4;

/** The active train's speed and next stop, what it waits for, or why it cannot run. */
export function TrainReadout() {
  const editor = useEditor();
  const { trains, review, units } = editor;
  const report = useTrainStatus(trains, ({ activity }, left) => (activity === "moving" ? speedInterval : left % 1));
  const { name, hasOthers, problem, marker } = useDerived(() => {
    const { shownTrain, layout } = editor;
    return {
      name: shownTrain?.train.record.name,
      hasOthers: layout.trains.length > 1,
      problem: shownTrain && routeProblems(shownTrain.train, layout)[0],
      marker: shownTrain && justPassed(shownTrain, trains.now(), markerShownFor),
    };
  });
  if (!report) {
    return null;
  }

  if (report.activity === "stuck") {
    return <Trouble title={`${name} cannot run.`} text={report.text} />;
  }

  const left = report.until === undefined ? undefined : Math.max(Math.ceil(report.until - trains.now()), 0);
  const isReview = review.playback.active.value;
  // Without a countdown there is no timer that would hide the marker again.
  const showsMarker = marker && left !== undefined;
  return (
    <>
      {report.activity === "jammed" ? (
        <Trouble title={`${name} is jammed.`} text={report.text} />
      ) : (
        <div class="chip readout" data-activity={report.activity}>
          <span class="train">
            {!isReview && !trains.playing && <span class="paused">Paused</span>}
            {hasOthers && <span class="quiet">{name}</span>}
            <span>
              <b class="speed">{units.digits(report.speed ?? 0, "cm/s", 0)}</b>{" "}
              <span class="quiet">{units.display("cm/s").symbol}</span>
            </span>
          </span>
          <span class="train-activity">
            <span>{report.text}</span> {left !== undefined && <span class="countdown quiet">in {left} s</span>}
          </span>
        </div>
      )}
      {problem && <Trouble title={`${name} will not get round its stops.`} text={problem.text} />}
      {isReview && (
        <div class="chip settings reviewing">
          <span>Review at {formatClock(trains.now(), 1)}</span>
          <ActionButton action={reviewActions.live} />
        </div>
      )}
      {showsMarker && (
        <p class="chip passed">
          <Icon shape={Flag} />
          <span>{marker.name}</span>
        </p>
      )}
    </>
  );
}

function Trouble({ title, text }: { title: string; text: string }) {
  return (
    <div class="chip readout stuck" role="status">
      <Icon shape={TriangleAlert} />
      <p>
        <b>{title}</b> {text}
      </p>
    </div>
  );
}
