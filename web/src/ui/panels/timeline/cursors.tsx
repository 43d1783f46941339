import { untracked } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { formatClock } from "../../../core/format/time";
import { clamp } from "../../../core/math/clamp";
import type { Run } from "../../../core/traffic/run";
import type { GraphSeries } from "../../../editor/graphs/graph-samples";
import type { TimelineAxis } from "../../../editor/graphs/timeline-axis";
import type { TimelineScrubber } from "../../../editor/graphs/timeline-scrubber";
import { channels, formatValue, worstOf, worstWagonReader } from "../../../editor/review/channels";
import { isOverLimit } from "../../../editor/review/color-scale";
import { useEditor } from "../editor-context";
import { useTrainStatus } from "../use-train-status";

/** How often the playhead follows the live ride, in seconds. */
const liveInterval = 0.1;

/** The playhead's time. The component is drawn again as that moves on. */
export function usePlayhead(axis: TimelineAxis): number {
  const { trains, review } = useEditor();
  useTrainStatus(trains, () => liveInterval);
  const timeNow = () => axis.folded(review.timeOn(axis.run));
  return review.playback.active.value ? timeNow() : untracked(timeNow);
}

/** The playhead, and a line for each time that is pointed at. */
export function Cursors({ scrubber, axis }: { scrubber: TimelineScrubber; axis: TimelineAxis }) {
  const { review } = useEditor();
  const { playback } = review;
  const time = usePlayhead(axis);
  const pointed = review.hoveredTimes(axis.run);

  useLayoutEffect(() => scrubber.follow(time));
  // A zoomed view scrolls only when the playhead moves, so that zooming in elsewhere is not undone.
  useLayoutEffect(
    () => playback.time.subscribe((now) => playback.active.value && scrubber.reveal(now)),
    [playback, scrubber],
  );

  const line = (at: number, kind: string) => {
    const share = axis.shareOf(at);
    return share >= 0 && share <= 1 && <i class={kind} style={{ left: `${100 * share}%` }} />;
  };
  return (
    <>
      {pointed.map((at) => line(at, "pointed"))}
      {line(time, playback.active.value ? "playhead" : "playhead live")}
    </>
  );
}

/** Says what the pointer is on. It keeps to the side of the pointer that has more room. */
export function Tip({ scrubber }: { scrubber: TimelineScrubber }) {
  const { tip } = scrubber;
  const pointer = scrubber.pointer.value;
  if (!tip || !pointer) {
    return null;
  }
  const { width, height } = scrubber.size.value;
  const [x, y] = [clamp(pointer.x, 0, width), clamp(pointer.y, 0, height)];
  const across = x < width / 2 ? { left: `${x}px` } : { right: `${width - x}px` };
  const down = y < height / 2 ? { top: `${y}px` } : { bottom: `${height - y}px` };
  return (
    <p class="timeline-tip" style={{ ...across, ...down }}>
      {tip.title}
      {tip.more && <small>{tip.more}</small>}
    </p>
  );
}

/** Beside each graph: its name, and its value at the pointer or else at the playhead. */
export function Captions({ axis, traces }: { axis: TimelineAxis; traces: readonly GraphSeries[] }) {
  const { run } = axis;
  const { review } = useEditor();
  const playhead = usePlayhead(axis);
  const pointed = review.hoveredTimes(run);
  const times = pointed.length > 0 ? pointed : [playhead];
  return (
    <>
      {traces.map((trace) => (
        <Caption key={trace.channel.label} run={run} trace={trace} times={times} />
      ))}
      <time>{formatClock(times[0] ?? 0, 1)}</time>
    </>
  );
}

function Caption({ run, trace: { channel }, times }: { run: Run; trace: GraphSeries; times: readonly number[] }) {
  const { units } = useEditor();
  const meter = useMemo(() => worstWagonReader(channel, run), [channel, run]);
  const value = worstOf(channel, times.map(meter));
  const limit = channel.limit?.(run.train.config.limits);
  return (
    <p class="caption" data-tip={channel.label} data-tip-more={channel.help}>
      <span style={{ color: channel.color }}>{channel.label}</span>
      <output aria-label={channel.label} aria-live="off" class={isOverLimit(limit, value) ? "over-limit" : undefined}>
        {formatValue(channel, value, units)}
      </output>
    </p>
  );
}

/** Beside each graph: its worst value in view, and its limit. */
export function Peaks({ run, traces }: { run: Run; traces: readonly GraphSeries[] }) {
  const { units } = useEditor();
  return traces.map(({ channel, values }) => {
    const worst = worstOf(channel, values);
    const peak = channel.signed ? Math.abs(worst) : worst;
    const limit = channel.limit?.(run.train.config.limits);
    return (
      <p key={channel.label} class="caption">
        <span class={isOverLimit(limit, peak) ? "over-limit" : undefined}>
          {channel === channels.radius ? "least" : "peak"} {formatValue(channel, peak, units)}
        </span>
        {limit !== undefined && <span>limit {formatValue(channel, limit, units)}</span>}
      </p>
    );
  });
}
