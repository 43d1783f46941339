import { useLayoutEffect, useState } from "preact/hooks";
import { type TrainStatus, trainStatus } from "../../editor/review/train-status";
import type { Trains } from "../../sync/live-trains";
import { useEditor } from "./context";

/** So that a timer which fires on the dot finds the moment already past. */
const lateness = 0.005;
/** An hour, in seconds. Browsers fire a much longer timer at once. */
const longestSleep = 3600;

/**
 * What the active train is doing. The component is drawn again when that changes,
 * and after `interval` seconds if it gives one. A train that waits for the lever sets no timer.
 */
export function useTrainStatus(
  trains: Trains,
  interval?: (report: TrainStatus, secondsLeft: number) => number,
): TrainStatus | undefined {
  const { activeTrain, units } = useEditor();
  const [, setWakings] = useState(0);
  const now = trains.now();
  const train = trains.find(activeTrain?.train.id);
  const report = train && trainStatus(train, now, units);

  const left = report?.until === undefined ? 0 : report.until - now;
  const { playing } = trains;
  useLayoutEffect(() => {
    if (!report || left <= 0 || !playing) {
      return undefined;
    }
    const seconds = Math.min(left, interval?.(report, left) ?? longestSleep);
    const timer = setTimeout(() => setWakings((count) => count + 1), (seconds + lateness) * 1000);
    return () => clearTimeout(timer);
  });
  return report;
}
