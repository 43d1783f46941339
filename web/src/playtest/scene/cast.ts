import { Group } from "three";
import type { Vec3 } from "../../core/document/records.generated";
import { distance } from "../../core/math/vec";
import { colorOf } from "../../editor/team/collaborators";
import type { Space } from "../../render/scene/space";
import type { Cast } from "../../render/scene/world";
import type { Peer } from "../../sync/messages.generated";
import type { Session } from "../session";
import { type Car, inWorld } from "../world/car";
import { Figure } from "./figure";
import { WagonModel } from "./wagon";
import { disposeParts, partsOf, type WagonParts } from "./wagon-parts";

/** In centimetres. The fog hides whatever is further. */
const sight = 70_000;
/** Each wagon takes nine draw calls. */
const mostWagons = 300;

/** The wagons and the riders of a playtest. */
export class PlayCast extends Group implements Cast {
  /** Whether the camera is far enough back to see this tab's own rider. */
  showsSelf = false;

  private wagons = new Map<Car, WagonModel>();
  /** Wagons that are alike share their parts, by a description of them. */
  private parts = new Map<string, WagonParts>();
  private figures = new Map<string, Figure>();

  constructor(private readonly session: Session) {
    super();
  }

  place(space: Space): void {
    const { world, body, editor } = this.session;
    const here = inWorld(body);
    const you = editor.replica.presence.you.value;
    this.clear();
    this.placeWagons(carsInSight(world.cars, here), space);
    this.placeFigures([...editor.collaborators.others, ...(you && this.showsSelf ? [you] : [])], space);
  }

  override dispose(): void {
    this.removeFromParent();
    this.parts.forEach(disposeParts);
    for (const figure of this.figures.values()) {
      figure.dispose();
    }
  }

  private placeWagons(cars: readonly Car[], space: Space): void {
    const before = { wagons: this.wagons, parts: this.parts };
    this.wagons = new Map();
    this.parts = new Map();

    for (const car of cars) {
      const { wagon, live } = car;
      const style = { ...car.ends, livery: live.train.record.color, hangOffset: live.train.config.hangOffset };
      const description = JSON.stringify([wagon.length, wagon.width, wagon.height, style]);
      const parts = this.parts.get(description) ?? before.parts.get(description) ?? partsOf(wagon, car.cabin, style);
      this.parts.set(description, parts);

      const known = before.wagons.get(car);
      const model = known?.parts === parts ? known : new WagonModel(parts);
      model.place(car, space);
      this.wagons.set(car, model);
      this.add(model);
    }

    for (const [description, parts] of before.parts) {
      if (!this.parts.has(description)) {
        disposeParts(parts);
      }
    }
  }

  private placeFigures(people: readonly Peer[], space: Space): void {
    const { radius, height } = this.session.world.rules;
    const before = this.figures;
    this.figures = new Map();

    for (const peer of people) {
      const stance = this.session.stanceOf(peer.id);
      const known = before.get(peer.id);
      const isRight = known?.capsule.radius === radius && known.capsule.height === height;
      if (stance) {
        const figure = isRight ? known : new Figure(colorOf(peer), { radius, height });
        figure.place(stance, space);
        this.figures.set(peer.id, figure);
        this.add(figure);
      }
    }

    for (const [id, figure] of before) {
      if (this.figures.get(id) !== figure) {
        figure.dispose();
      }
    }
  }
}

function carsInSight(cars: readonly Car[], here: Vec3): Car[] {
  const near = cars.filter((car) => car.isNear(here, sight));
  if (near.length > mostWagons) {
    near.sort((a, b) => distance(a.pose.position, here) - distance(b.pose.position, here));
  }
  return near.slice(0, mostWagons);
}
