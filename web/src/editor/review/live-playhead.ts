import { settle } from "../../core/ride/journey";
import type { Leg } from "../../core/ride/journey.generated";
import { progressAt, timeAfter } from "../../core/ride/leg";
import type { Run } from "../../core/traffic/run";
import type { LiveTrain } from "../../sync/live-trains";

/** The moment of a run that is most like a moment of the live ride, which levers and edits have put out of step. */
export function timeInRun(run: Run, { train, journey }: LiveTrain, time: number): number {
  const { stand, legs: [current] = [] } = settle(train, journey, time);
  const endsAt = (station: string | undefined, direction: number) => (leg: Leg) =>
    leg.to === station && leg.direction === direction;

  if (current && current.depart <= time) {
    const left = current.length - progressAt(current, time).covered;
    const alike = run.legs.filter(endsAt(current.to, current.direction));
    const [nearest] = alike.sort((a, b) => Math.abs(a.length - current.length) - Math.abs(b.length - current.length));
    return nearest ? timeAfter(nearest, nearest.length - left) : 0;
  }

  const index = stand.atStart ? -1 : run.legs.findLastIndex(endsAt(stand.station, stand.direction));
  const arrived = run.legs[index];
  const departure = run.legs[index + 1]?.depart ?? run.duration;
  return arrived ? Math.min(arrived.arrive + time - stand.since, departure) : 0;
}
