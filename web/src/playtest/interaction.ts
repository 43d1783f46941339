import { minBy } from "../core/math/list";
import { add, distance, scale, sub } from "../core/math/vec";
import { trainStatus } from "../editor/review/train-status";
import type { Item } from "./net/items";
import { vectorIn, worldFrame } from "./physics/frame";
import { angleBetween, flat } from "./physics/vectors";
import { stanceOf } from "./rider/stance";
import type { Session } from "./session";
import { leverOf } from "./world/cabin";
import { frameOf, inWorld, type Place } from "./world/car";

/** What the use key would do just now. With nothing to `run`, the label says why not. */
export interface Offer {
  readonly label: string;
  readonly place: Place;
  readonly run?: () => void;
}

/** In degrees. What is further to the side than this is not being looked at. */
const widestAngle = 70;

/** What a rider does to things: levers, crates and items. */
export class Hands {
  constructor(private readonly session: Session) {}

  get isHolding(): boolean {
    return this.session.crates.heldBy(this.session.id) !== undefined;
  }

  /** Of all that is in reach, the one that is most nearly straight ahead. */
  get offer(): Offer | undefined {
    const { body } = this.session;
    const angleTo = ({ place }: Offer) => angleBetween(flat(body.gaze), flat(sub(inWorld(place), inWorld(body))));
    const offers = [...this.lever(), ...(this.isHolding ? this.handOvers() : this.pickUps())];
    const inView = offers.filter((offer) => angleTo(offer) <= widestAngle);
    return minBy(inView, angleTo);
  }

  /** With nothing on offer, the use key puts down what is held. */
  use(): void {
    const { offer } = this;
    if (offer?.run) {
      this.session.catchUp();
      offer.run();
    } else {
      this.drop();
    }
  }

  drop(): void {
    this.release(0);
  }

  throw(): void {
    this.release(this.session.world.rules.throwSpeed);
  }

  useItem(item: Item): void {
    const { cooldowns, marker } = this.session;
    if (cooldowns.left(item) === 0 && (item !== "marker" || marker.begin())) {
      this.session.act({ do: "use", item });
    }
  }

  private release(speed: number): void {
    const { body, crates, editor, id } = this.session;
    const crate = crates.heldBy(id);
    if (crate) {
      const way = vectorIn(frameOf(body.car), body.gaze, worldFrame);
      this.session.catchUp();
      crates.release(crate, stanceOf(body), add(body.velocity, scale(way, speed)), editor.replica.clock.stopwatch());
    }
  }

  private isInReach(place: Place, further = 0): boolean {
    const { body, world } = this.session;
    return distance(inWorld(place), inWorld(body.middle(world.rules))) <= world.rules.reach + further;
  }

  private lever(): Offer[] {
    const { body, editor } = this.session;
    const { car } = body;
    const place = car && { car, position: leverOf(car.wagon) };
    if (!place || !car.holds(body.position) || !this.isInReach(place)) {
      return [];
    }

    const { activity, text } = trainStatus(car.live, car.live.time, editor.units);
    const run = () => void editor.run({ type: "pullLever", train: car.base.train });
    const reasons = { moving: "The lever works at a stop", ended: `The train is ${text}`, stuck: text };
    const isReady = activity === "lever" || activity === "waiting";
    return [isReady ? { label: "Pull the lever", place, run } : { label: reasons[activity], place }];
  }

  private pickUps(): Offer[] {
    const { crates, id } = this.session;
    return crates.all.flatMap((crate) => {
      const { record, place } = crate;
      const canTake = record && place && crate.isAtRest && this.isInReach(place, record.size / 2);
      return canTake ? { label: `Pick up ${record.name}`, place, run: () => crates.take(crate, id) } : [];
    });
  }

  private handOvers(): Offer[] {
    const { crates, others, editor, world, id } = this.session;
    const crate = crates.heldBy(id);
    return [...others].flatMap(([to, { stance }]) => {
      const name = editor.replica.presence.others.peek().get(to)?.name;
      const canGive = crate && stance && !crates.heldBy(to) && this.isInReach(stance, world.rules.reach / 2);
      return canGive ? { label: `Hand it to ${name ?? "them"}`, place: stance, run: () => crates.give(crate, to) } : [];
    });
  }
}
