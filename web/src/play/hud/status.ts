import { reportOn } from "../../editing/report";
import { length } from "../../ride/vec";
import type { Hands } from "../hands";
import type { Item } from "../net/items";
import type { Session } from "../session";

/** All that the HUD shows of a frame, rounded to what it can show. */
export interface Status {
  readonly gait: string;
  readonly speed: string;
  /** What the rider's train is doing, if they are on one. */
  readonly train: string | undefined;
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

export function statusOf(session: Session, hands: Hands): Status {
  const { body, editor, cooldowns } = session;
  const { offer, isHolding } = hands;
  const dial = (item: Item) => Math.ceil(cooldowns.shareLeft(item) * dialSteps) / dialSteps;
  return {
    gait: gaitNames[body.gait.name],
    speed: editor.units.format(length(body.velocity), "cm/s", 0),
    train: trainNews(session),
    offer: offer && { label: offer.label, isReady: offer.run !== undefined },
    isHolding,
    cooldowns: { marker: dial("marker"), horn: dial("horn") },
  };
}

export function sameStatus(a: Status, b: Status): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function trainNews({ body, editor: { units } }: Session): string | undefined {
  const live = body.car?.live;
  if (!live) {
    return undefined;
  }
  const { activity, text, speed, until } = reportOn(live, live.time, units);
  const name = live.train.record.name;
  if (activity === "stuck") {
    return `${name} cannot run`;
  }
  const countdown = until !== undefined && `${Math.max(Math.ceil(until - live.time), 0)} s`;
  return [`${name} ${text}`, speed !== undefined && units.format(speed, "cm/s", 0), countdown]
    .filter(Boolean)
    .join(" · ");
}
