import type { Vec3, Wagon } from "../../core/document/records.generated";
import { itemAt } from "../../core/math/list";
import { length, scale, sub, zero } from "../../core/math/vec";
import type { MutablePose } from "../../core/ride/pose";
import { newPose } from "../../core/ride/pose";
import { wagonBodyOf } from "../../core/ride/wagon-body";
import { GeometryCache } from "../../editor/level/geometry-cache";
import { type Ends, endsOf } from "../../render/scene/wagon-outline";
import type { LiveTrain } from "../../sync/live-trains";
import type { Base } from "../../sync/messages.generated";
import { type Frame, spotIn, worldFrame } from "../physics/frame";
import { boxShape, type Shape } from "../physics/shapes";
import { type Cabin, cabinOf, sides } from "./cabin";
import type { Doors } from "./doors";

const cabins = new GeometryCache<Wagon, Cabin>();
const insides = new GeometryCache<Cabin, Shape[]>();

/** How far along the rail, in centimetres, a wagon is compared with itself to find its velocity. */
const nudge = 1;

/** One wagon of a live train. It is the same object from frame to frame and across edits, so things can be based on it. */
export class Car {
  readonly base: Base;
  pose: MutablePose = newPose();
  /** Its floor without the roll, which is only for show. */
  frame: Frame = worldFrame;
  /** An edit has taken it away. It stays where it last was. */
  isGone = false;
  /** Along the rail, and 0 while the ride is paused. */
  private speed = 0;

  constructor(
    public live: LiveTrain,
    readonly index: number,
    readonly doors: Doors,
  ) {
    this.base = { train: live.train.id, wagon: index };
  }

  get wagon(): Wagon {
    return itemAt(this.live.train.record.wagons, this.index);
  }

  get ends(): Ends {
    return endsOf(this.live.train.record.wagons, this.index);
  }

  get cabin(): Cabin {
    const { wagon, ends } = this;
    return cabins.get(wagon, [ends.cabAhead, ends.cabBehind], () => cabinOf(wagon, ends));
  }

  get isOpen(): boolean {
    return sides.some((side) => this.doors.canPass(side));
  }

  place(live: LiveTrain, pose: MutablePose, isPlaying: boolean): void {
    this.live = live;
    this.pose = pose;
    this.frame = frameAt(pose);
    this.speed = isPlaying ? live.state.speed : 0;
  }

  /** How one of its own spots moves through the world. In a curve that is not quite along the rail. */
  velocityAt(spot: Vec3): Vec3 {
    if (this.speed === 0) {
      return zero;
    }
    const { train, state } = this.live;
    const before = frameAt(itemAt(train.poses(state.head - state.direction * nudge, state.direction), this.index));
    const moved = sub(spotIn(worldFrame, spot, this.frame), spotIn(worldFrame, spot, before));
    return scale(moved, this.speed / nudge);
  }

  isNear(inWorld: Vec3, reach: number): boolean {
    return length(sub(inWorld, this.frame.position)) < length(this.cabin.whole.size) + reach;
  }

  /** Whether one of its own spots is in it or over it, or nearly so. */
  isUnder([x, y, z]: Vec3, margin = 0): boolean {
    const { length, width } = this.wagon;
    return Math.abs(x) <= length / 2 + margin && Math.abs(y) <= width / 2 + margin && z >= 0;
  }

  holds(spot: Vec3): boolean {
    return this.isUnder(spot) && spot[2] < this.wagon.height;
  }

  /** Shut, it is one solid box to all but its own riders, so that it pushes others aside at any speed. */
  shapes(isOwnRider: boolean): readonly Shape[] {
    const { cabin } = this;
    if (!isOwnRider && !this.isOpen) {
      return [boxShape(cabin.whole)];
    }
    const open = sides.map((side) => this.doors.canPass(side));
    return insides.get(cabin, open, () => {
      const walls = sides.flatMap((side) => cabin.wall(side, this.doors.canPass(side)));
      return [...cabin.shell, ...walls, ...cabin.benches, cabin.pedestal].map(boxShape);
    });
  }
}

function frameAt(pose: MutablePose): Frame {
  return wagonBodyOf(pose, 0, 0);
}

/** A spot that moves with a wagon, or with none stays in the world. */
export interface Place {
  readonly car: Car | undefined;
  readonly position: Vec3;
}

export function frameOf(car: Car | undefined): Frame {
  return car?.frame ?? worldFrame;
}

/** A place as it is seen from a wagon, or from the world. */
export function seenFrom(car: Car | undefined, place: Place): Vec3 {
  return spotIn(frameOf(car), place.position, frameOf(place.car));
}

export function inWorld(place: Place): Vec3 {
  return seenFrom(undefined, place);
}
