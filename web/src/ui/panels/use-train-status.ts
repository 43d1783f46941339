import { untracked } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";
import { type TrainStatus, trainStatus } from "../../editor/review/train-status";
import { maxTimerDelay } from "../../render/viewport/viewport";
import type { Trains } from "../../sync/live-trains";
import { useDerived } from "./controls/use-derived";
import { useEditor } from "./editor-context";

/** In seconds. It makes sure that the awaited moment has passed when the timer fires. */
const timerMargin = 0.005;

/**
 * What the active train is doing. The component is drawn again when that changes,
 * and after `interval` seconds. A train that waits for the lever sets no timer.
 */
export function useTrainStatus(
  trains: Trains,
  interval: (report: TrainStatus, secondsLeft: number) => number,
): TrainStatus | undefined {
  const editor = useEditor();
  const [, setTickCount] = useState(0);
  const statusNow = () => {
    const { activeTrain, layout, units } = editor;
    const train = trains.find(activeTrain?.train.id);
    return train && trainStatus(train, trains.now(), { layout, units, trains });
  };
  // Each step of a drag plans a moving train's leg again, which changes only figures that the interval refreshes anyway.
  const { playing } = useDerived(() => {
    const status = statusNow();
    const isRefreshed = trains.playing && status?.activity === "moving";
    return { playing: trains.playing, status: isRefreshed ? status.text : status };
  });

  const report = untracked(statusNow);
  const left = report?.until === undefined ? 0 : report.until - trains.now();
  useLayoutEffect(() => {
    if (!report || left <= 0 || !playing) {
      return undefined;
    }
    const seconds = Math.min(left, interval(report, left), maxTimerDelay);
    const timer = setTimeout(() => setTickCount((count) => count + 1), (seconds + timerMargin) * 1000);
    return () => clearTimeout(timer);
  });
  return report;
}
