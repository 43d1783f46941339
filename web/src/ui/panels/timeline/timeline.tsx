import { ChartLine } from "lucide";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { formatClock } from "../../../core/format/time";
import { graphActions, nameOfRate, rateActions, reviewActions, reviewButton } from "../../../editor/actions/review";
import type { TimelineAxis } from "../../../editor/graphs/timeline-axis";
import { TimelineScrubber } from "../../../editor/graphs/timeline-scrubber";
import { BottomHeader } from "../bottom-panel-header";
import { ActionButton } from "../controls/button";
import { Menu } from "../controls/menu";
import { useCanvas } from "../controls/use-canvas";
import { onWheel, usePointerHandlers } from "../controls/use-pointer-handlers";
import { useEditor } from "../editor-context";
import { bindLocal } from "../fields/binding";
import { Segmented } from "../fields/inputs";
import { NoRun, TrainChoice } from "../train-choice";
import { Captions, Cursors, Peaks, usePlayhead } from "./cursors";
import { drawTimeline } from "./draw";
import { legsHeight, markersHeight, minGraphHeight, scaleHeight } from "./sizes";

const axes = [
  { value: "time", label: "Time" },
  { value: "distance", label: "Distance" },
];

/** Shows the active train's unattended run: its legs and stops, and graphs of how it feels. */
export function Timeline() {
  const editor = useEditor();
  const scrubber = useMemo(() => new TimelineScrubber(editor), [editor]);
  return (
    <>
      <Controls />
      <TimelineGrid scrubber={scrubber} />
    </>
  );
}

function Controls() {
  const editor = useEditor();
  const { review } = editor;
  const axis = bindLocal<string>(review.axisName, (name) => review.useAxis(name === "distance" ? name : "time"));
  return (
    <BottomHeader>
      <div class="cluster transport">
        <ActionButton action={reviewActions.back} iconOnly class="small" />
        <ActionButton action={reviewButton(editor)} iconOnly class="small" />
        <ActionButton action={reviewActions.on} iconOnly class="small" />
        <ActionButton action={reviewActions.loop} iconOnly class="small" />
        <Menu label={nameOfRate(review.playback.rate.value)} groups={[rateActions]} class="quiet-button" />
      </div>
      <Segmented label="Graphs over" binding={axis} choices={axes} />
      <Menu label="Graphs" icon={ChartLine} groups={[graphActions]} class="quiet-button" withHelp staysOpen />
    </BottomHeader>
  );
}

function TimelineGrid({ scrubber }: { scrubber: TimelineScrubber }) {
  const { review } = useEditor();
  const axis = scrubber.axis.value;
  const traces = review.graphData.value?.series ?? [];
  if (!axis) {
    return <NoRun />;
  }

  const { run } = axis;
  const top = legsHeight + (run.train.track.markers.length > 0 ? markersHeight : 0);
  const graphRows = traces.map(() => `minmax(${minGraphHeight}px, 1fr)`).join(" ") || "1fr";
  return (
    <div class="timeline" style={{ gridTemplateRows: `${top}px ${graphRows} ${scaleHeight}px` }}>
      <div class="gutter">
        <TimelineTitle />
        <Captions run={run} traces={traces} />
      </div>
      <TimelineCanvas scrubber={scrubber} axis={axis} />
      <div class="gutter peaks">
        <span />
        <Peaks run={run} traces={traces} />
      </div>
    </div>
  );
}

/** Names the train of the graphs, or says that they are out of date or preview a fix. */
function TimelineTitle() {
  const { review, findings } = useEditor();
  if (review.late.graphData.value) {
    return <span class="train-choice previewing">Working…</span>;
  }
  return findings.fixes.hovered.value ? <span class="train-choice previewing">With the fix</span> : <TrainChoice />;
}

function TimelineCanvas({ scrubber, axis }: { scrubber: TimelineScrubber; axis: TimelineAxis }) {
  const editor = useEditor();
  const canvas = useCanvas(scrubber, (painter) => drawTimeline(painter, scrubber, editor));
  useLayoutEffect(() => () => scrubber.move(undefined), [scrubber]);
  return (
    <Slider axis={axis}>
      <canvas ref={canvas} onWheel={onWheel(scrubber)} {...usePointerHandlers(scrubber)} />
      <Cursors scrubber={scrubber} axis={axis} />
    </Slider>
  );
}

/** The arrow keys move the playhead by a second, or with Shift by a tenth. */
function Slider({ axis: { run }, children }: { axis: TimelineAxis; children: ComponentChildren }) {
  const { review } = useEditor();
  const time = usePlayhead(run);
  const keyDown = (event: KeyboardEvent) => {
    const step = event.shiftKey ? 0.1 : 1;
    const wanted = { ArrowLeft: time - step, ArrowRight: time + step, Home: 0, End: run.duration }[event.key];
    if (wanted !== undefined) {
      event.preventDefault();
      review.playback.seek(wanted);
    }
  };
  return (
    <div
      class="graph"
      role="slider"
      tabIndex={0}
      aria-label="Moment of the ride"
      aria-valuemin={0}
      aria-valuemax={Math.ceil(run.duration)}
      aria-valuenow={Math.round(time)}
      aria-valuetext={formatClock(time)}
      onKeyDown={keyDown}
    >
      {children}
    </div>
  );
}
