import type { Vec3 } from "../../core/document/records.generated";
import { dot, length, lerp, scale, zero } from "../../core/math/vec";
import { Collider, clipped } from "../physics/collider";
import { advanced, movedTowards, raised } from "../physics/vectors";
import { pulled } from "../rider/air";
import { type Car, inWorld } from "../world/car";
import { type Moving, transferred, yawIn } from "../world/transfer";
import type { World } from "../world/world";

/** In seconds. Steps of one fixed length give every tab the same flight, at any frame rate and however late it starts. */
const stepTime = 1 / 120;
const longestFlight = 30;
/** How far under its start a crate is given up for lost, in centimetres. */
const abyss = 20_000;

const bounciness = 0.3;
const friction = 0.8;
/** In cm/s. A softer knock than this does not bounce. */
const softestBounce = 150;
/** The lowest that a normal's Z can be for a crate to stay put on it. */
const flatEnough = 0.75;

/** A crate that is on the move. It collides as the ball that fits inside it, and does not tumble. */
export class Flight implements Moving {
  car: Car | undefined;
  /** Of its middle. */
  position: Vec3;
  velocity: Vec3;
  end: "rested" | "lost" | undefined;
  private steps = 0;
  private readonly lowest: number;

  /** `began` is on the room's stopwatch. */
  constructor(
    start: Moving,
    public yaw: number,
    private readonly began: number,
    private readonly crate: { readonly id: string; readonly size: number },
    private readonly world: World,
  ) {
    this.car = start.car;
    this.position = start.position;
    this.velocity = start.velocity;
    this.lowest = inWorld(start)[2] - abyss;
  }

  advanceTo(time: number): void {
    while (!this.end && this.began + (this.steps + 1) * stepTime <= time) {
      this.step();
      this.steps += 1;
      if (!this.end && (this.steps * stepTime > longestFlight || inWorld(this)[2] < this.lowest)) {
        this.end = "lost";
      }
    }
  }

  private step(): void {
    const { world, crate } = this;
    const radius = crate.size / 2;
    const velocity = pulled(this.velocity, world.rules, stepTime);
    const move = scale(lerp(this.velocity, velocity, 0.5), stepTime);

    const obstacles = world.around(this, crate.size + length(move)).filter((obstacle) => obstacle.crate !== crate.id);
    const ball = new Collider({ radius, height: crate.size }, obstacles);
    const { position, contacts, normals } = ball.slide(ball.freed(raised(this.position, -radius)), move);
    this.position = raised(position, radius);
    this.velocity = normals.reduce(bounced, velocity);
    this.velocity = clipped(this.velocity, normals);

    const floor = contacts.find(({ normal }) => normal[2] >= flatEnough);
    const isOver = this.car?.isUnder(this.position, radius) && !this.car.isGone;
    const base = world.carHolding(this) ?? (floor ? floor.thing.car : isOver ? this.car : undefined);
    this.yaw = yawIn(base, this.yaw, this.car);
    Object.assign(this, transferred(this, base));

    if (floor) {
      this.velocity = movedTowards(this.velocity, zero, friction * world.rules.pull * stepTime);
      this.end = length(this.velocity) === 0 ? "rested" : undefined;
    }
  }
}

/** A knock takes speed along the surface too, as hard as it presses on it. */
function bounced(velocity: Vec3, normal: Vec3): Vec3 {
  const closing = -dot(velocity, normal);
  if (closing < softestBounce) {
    return velocity;
  }
  const along = movedTowards(advanced(velocity, normal, closing), zero, (friction * closing) / 2);
  return advanced(along, normal, bounciness * closing);
}
