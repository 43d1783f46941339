import type { Units } from "../../core/format/units";
import { distance, length } from "../../core/math/vec";
import { trainStatus } from "../../editor/review/train-status";
import type { LiveTrain } from "../../sync/live-trains";
import type { Hands } from "../interaction";
import type { Item } from "../net/items";
import type { Session } from "../session";
import { nearestStop, stopOf } from "../world/stops";

/** All that the HUD shows of a frame, rounded to what it can show. */
export interface Status {
  readonly gait: string;
  readonly speed: string;
  /** What the rider's train is doing, if they are on one. */
  readonly train: string | undefined;
  /** The station that they wait at, and what its train is doing. */
  readonly station: { readonly name: string; readonly train: string | undefined } | undefined;
  readonly offer: { readonly label: string; readonly isReady: boolean } | undefined;
  readonly isHolding: boolean;
  /** The share of each item's cooldown that is left. */
  readonly cooldowns: Readonly<Record<Item, number>>;
}

const gaitNames = {
  walking: "On foot",
  airborne: "In the air",
  wallRunning: "Wall-running",
  homing: "Homing",
  grinding: "Grinding",
};

const dialSteps = 40;
/** In centimetres. */
const stationRange = 2500;

export function statusOf(session: Session, hands: Hands): Status {
  const { body, editor, cooldowns } = session;
  const { offer, isHolding } = hands;
  const dial = (item: Item) => Math.ceil(cooldowns.shareLeft(item) * dialSteps) / dialSteps;
  const speed = length(body.velocity);
  const isStanding = body.gait.name === "walking" && speed === 0;
  return {
    gait: isStanding ? "Standing" : gaitNames[body.gait.name],
    speed: isStanding ? "" : editor.units.format(speed, "cm/s", 0),
    train: body.car && trainNews(body.car.live, editor.units),
    station: body.car ? undefined : stationNews(session),
    offer: offer && { label: offer.label, isReady: offer.run !== undefined },
    isHolding,
    cooldowns: { marker: dial("marker"), horn: dial("horn") },
  };
}

export function sameStatus(a: Status, b: Status): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function stationNews({ body, world, editor }: Session): Status["station"] {
  const stop = nearestStop(world, body.position);
  if (!stop || distance(stop.station.railPoint, body.position) > stationRange) {
    return undefined;
  }
  const trains = editor.replica.trains.all.filter(({ train }) => train.track.id === stop.track.id);
  const live = trains.find((train) => stopOf(train)?.station.record.id === stop.station.record.id) ?? trains[0];
  return { name: stop.station.record.name, train: live && trainNews(live, editor.units) };
}

function trainNews(live: LiveTrain, units: Units): string {
  const { activity, text, speed, until } = trainStatus(live, live.time, units);
  const name = live.train.record.name;
  if (activity === "stuck") {
    return `${name} cannot run`;
  }
  const countdown = until !== undefined && `${Math.max(Math.ceil(until - live.time), 0)} s`;
  return [`${name} ${text}`, speed !== undefined && units.format(speed, "cm/s", 0), countdown]
    .filter(Boolean)
    .join(" · ");
}
