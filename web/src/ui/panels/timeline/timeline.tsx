import { ChartLine } from "lucide";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { formatClock } from "../../../core/format/time";
import { graphActions, nameOfRate, rateActions, reviewActions, reviewButton } from "../../../editor/actions/review";
import type { TimelineAxis } from "../../../editor/graphs/timeline-axis";
import { TimelineScrubber } from "../../../editor/graphs/timeline-scrubber";
import { BottomHeader } from "../bottom-header";
import { useEditor } from "../context";
import { ActionButton } from "../controls/button";
import { Menu } from "../controls/menu";
import { onWheel, useHand } from "../controls/use-hand";
import { usePainting } from "../controls/use-painting";
import { bindLocal } from "../fields/binding";
import { Segmented } from "../fields/inputs";
import { NoRun, TrainChoice } from "../train-choice";
import { Captions, Cursors, Peaks, usePlayhead } from "./cursors";
import { drawTimeline } from "./draw";
import { leastGraphHeight, legsHeight, markersHeight, scaleHeight } from "./layout";

const axes = [
  { value: "time", label: "Time" },
  { value: "distance", label: "Distance" },
];

/** The unattended run of the train in hand: its legs and stops, and graphs of how it feels. */
export function Timeline() {
  const editor = useEditor();
  const hand = useMemo(() => new TimelineScrubber(editor), [editor]);
  return (
    <>
      <Controls />
      <Sheet hand={hand} />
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

function Sheet({ hand }: { hand: TimelineScrubber }) {
  const { review } = useEditor();
  const axis = hand.axis.value;
  const traces = review.graphData.value?.series ?? [];
  if (!axis) {
    return <NoRun />;
  }

  const { run } = axis;
  const top = legsHeight + (run.train.track.markers.length > 0 ? markersHeight : 0);
  const graphRows = traces.map(() => `minmax(${leastGraphHeight}px, 1fr)`).join(" ") || "1fr";
  return (
    <div class="timeline" style={{ gridTemplateRows: `${top}px ${graphRows} ${scaleHeight}px` }}>
      <div class="gutter">
        <Subject />
        <Captions run={run} traces={traces} />
      </div>
      <Surface hand={hand} axis={axis} />
      <div class="gutter peaks">
        <span />
        <Peaks run={run} traces={traces} />
      </div>
    </div>
  );
}

/** Says whose graphs these are, unless they are not of the layout as it is. */
function Subject() {
  const { review, findings } = useEditor();
  if (review.late.graphData.value) {
    return <span class="train-choice previewing">Working…</span>;
  }
  return findings.fixes.hovered.value ? <span class="train-choice previewing">With the fix</span> : <TrainChoice />;
}

function Surface({ hand, axis }: { hand: TimelineScrubber; axis: TimelineAxis }) {
  const editor = useEditor();
  const canvas = usePainting(hand, (pen) => drawTimeline(pen, hand, editor));
  useLayoutEffect(() => () => hand.move(undefined), [hand]);
  return (
    <Slider axis={axis}>
      <canvas ref={canvas} onWheel={onWheel(hand)} {...useHand(hand)} />
      <Cursors hand={hand} axis={axis} />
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
