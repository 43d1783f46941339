import type { Vec3 } from "../../core/document/records.generated";
import { add, sub } from "../../core/math/vec";
import type { Line } from "../../core/ride/line";
import type { Assets } from "../../editor/level/assets";
import { fromBackdropSpace, toBackdropSpace } from "../../editor/level/backdrop-transform";
import type { LiveTrain, Trains } from "../../sync/live-trains";
import type { Base } from "../../sync/messages.generated";
import { shapeIn } from "../physics/frame";
import { triangleShape } from "../physics/shapes";
import { Car, frameOf, inWorld, type Place, seenFrom } from "./car";
import { Doors } from "./doors";
import type { Obstacle } from "./obstacle";
import { type Rules, rulesOf } from "./rules";
import { Scenery } from "./scenery";

/** Where a world comes from. Others may edit any of it at any time. */
export interface Sources {
  line(): Line;
  hasPylons(): boolean;
  readonly trains: Pick<Trains, "all" | "playing">;
  readonly assets: Pick<Assets, "geometryOf">;
}

/** All that there is to bump into, as of this frame. */
export class World {
  rules: Rules;
  cars: readonly Car[] = [];
  /** The crates that are at rest, each in the frame of its own wagon. */
  crates: readonly Obstacle[] = [];
  private scenery: Scenery;
  private trains = new Map<string, readonly Car[]>();

  constructor(private readonly sources: Sources) {
    this.scenery = new Scenery(sources.line(), sources.hasPylons());
    this.rules = rulesOf(this.line.layout.movement);
    this.advance(0);
  }

  get line(): Line {
    return this.scenery.line;
  }

  /** Call it after the trains have moved, and before anything that rides them does. */
  advance(seconds: number): void {
    const [line, hasPylons] = [this.sources.line(), this.sources.hasPylons()];
    if (line !== this.line || hasPylons !== this.scenery.hasPylons) {
      this.scenery = new Scenery(line, hasPylons);
      this.rules = rulesOf(line.layout.movement);
    }

    const before = this.cars;
    const onRails = this.sources.trains.all.filter(({ train }) => train.track.record.points.length > 0);
    this.trains = new Map(onRails.map((live) => [live.train.id, this.carsOf(live, seconds)]));
    this.cars = [...this.trains.values()].flat();
    for (const car of before) {
      car.isGone = this.car(car.base) !== car;
    }
  }

  car(base: Base | undefined): Car | undefined {
    return base && this.trains.get(base.train)?.[base.wagon];
  }

  /** All that is within reach of a place, in that place's frame. */
  around(place: Place, reach: number): Obstacle[] {
    const frame = frameOf(place.car);
    const spot = inWorld(place);

    // A shut wagon is a world of its own, so a wall that the line runs through does not sweep its riders off.
    const isSealed = place.car?.holds(place.position) && !place.car.isOpen;
    const isFelt = (car: Car | undefined) => !isSealed || car === place.car;

    const cars = this.cars.filter((car) => isFelt(car) && car.isNear(spot, reach));
    const wagons = cars.flatMap((car) => car.shapes(car === place.car).map((shape) => ({ shape, car })));
    const still = isSealed ? [] : [...this.scenery.around(spot, reach), ...this.backdropsAround(spot, reach)];

    return [...wagons, ...this.crates.filter(({ car }) => isFelt(car)), ...still]
      .map((obstacle: Obstacle) => ({ ...obstacle, shape: shapeIn(frame, obstacle.shape, frameOf(obstacle.car)) }))
      .filter(({ shape }) => shape(place.position).gap <= reach);
  }

  /** The wagon that a place is inside. One can only get into a wagon while it is open. */
  carHolding(place: Place): Car | undefined {
    const spot = inWorld(place);
    const mayHold = (car: Car) => car === place.car || (car.isOpen && car.isNear(spot, 0));
    return this.cars.find((car) => mayHold(car) && car.holds(seenFrom(car, place)));
  }

  private carsOf(live: LiveTrain, seconds: number): Car[] {
    const { playing } = this.sources.trains;
    const known = this.trains.get(live.train.id) ?? [];
    const doors = known[0]?.doors ?? new Doors();
    doors.advance(live, playing, seconds);

    return live.train.poses(live.state.head, live.state.direction).map((pose, index) => {
      const car = known[index] ?? new Car(live, index, doors);
      car.place(live, pose, playing);
      return car;
    });
  }

  private backdropsAround(spot: Vec3, reach: number): Obstacle[] {
    return this.line.layout.backdrops.flatMap((backdrop) => {
      const middle = toBackdropSpace(backdrop, spot);
      const half = reach / backdrop.scale;
      const box = { low: sub(middle, [half, half, half]), high: add(middle, [half, half, half]) };
      const triangles = this.sources.assets.geometryOf(backdrop.asset)?.trianglesIn?.(box) ?? [];

      const placed = fromBackdropSpace(backdrop);
      return triangles.map(([a, b, c]) => ({ shape: triangleShape(placed(a), placed(b), placed(c)) }));
    });
  }
}
