import type { Vec3 } from "../../core/document/records.generated";
import { dot, length, lerp, scale, zero } from "../../core/math/vec";
import { Collider, clipped } from "../physics/collider";
import { advanced, movedTowards, raised } from "../physics/vectors";
import { withGravity } from "../rider/air";
import { type MovingPlace, withBase, yawIn } from "../world/change-base";
import { inWorld, type LiveWagon } from "../world/live-wagon";
import type { World } from "../world/world";

/** In seconds. Steps of one fixed length give every tab the same flight, at any frame rate and however late it starts. */
const stepTime = 1 / 120;
const maxFlightTime = 30;
/** How far under its start a crate is given up for lost, in centimetres. */
const extraFallDepth = 20_000;

const bounciness = 0.3;
const friction = 0.8;
/** In cm/s. A softer knock than this does not bounce. */
const minBounceSpeed = 150;
/** The lowest that a normal's Z can be for a crate to stay put on it. */
const minFloorNormalZ = 0.75;

/** A moving crate. It collides as the sphere that fits inside it, and does not tumble. */
export class CrateFlight implements MovingPlace {
  wagon: LiveWagon | undefined;
  /** The position of its middle. */
  position: Vec3;
  velocity: Vec3;
  end: "rested" | "lost" | undefined;
  private steps = 0;
  private readonly lowest: number;

  /** `began` is on the room's stopwatch. */
  constructor(
    start: MovingPlace,
    public yaw: number,
    private readonly began: number,
    private readonly crate: { readonly id: string; readonly size: number },
    private readonly world: World,
  ) {
    this.wagon = start.wagon;
    this.position = start.position;
    this.velocity = start.velocity;
    this.lowest = inWorld(start)[2] - extraFallDepth;
  }

  advanceTo(time: number): void {
    while (!this.end && this.began + (this.steps + 1) * stepTime <= time) {
      this.step();
      this.steps += 1;
      if (!this.end && (this.steps * stepTime > maxFlightTime || inWorld(this)[2] < this.lowest)) {
        this.end = "lost";
      }
    }
  }

  private step(): void {
    const { world, crate } = this;
    const radius = crate.size / 2;
    const velocity = withGravity(this.velocity, world.rules, stepTime);
    const move = scale(lerp(this.velocity, velocity, 0.5), stepTime);

    const obstacles = world.around(this, crate.size + length(move)).filter((obstacle) => obstacle.crate !== crate.id);
    const ball = new Collider({ radius, height: crate.size }, obstacles);
    const { position, contacts, normals } = ball.slide(ball.depenetrate(raised(this.position, -radius)), move);
    this.position = raised(position, radius);
    this.velocity = normals.reduce(bounced, velocity);
    this.velocity = clipped(this.velocity, normals);

    const floor = contacts.find(({ normal }) => normal[2] >= minFloorNormalZ);
    const isOver = this.wagon?.isUnder(this.position, radius) && !this.wagon.isGone;
    const base = world.wagonContaining(this) ?? (floor ? floor.thing.wagon : isOver ? this.wagon : undefined);
    this.yaw = yawIn(base, this.yaw, this.wagon);
    Object.assign(this, withBase(this, base));

    if (floor) {
      this.velocity = movedTowards(this.velocity, zero, friction * world.rules.fallAcceleration * stepTime);
      this.end = length(this.velocity) === 0 ? "rested" : undefined;
    }
  }
}

/** An impact also slows the crate along the surface, in proportion to its strength. */
function bounced(velocity: Vec3, normal: Vec3): Vec3 {
  const closing = -dot(velocity, normal);
  if (closing < minBounceSpeed) {
    return velocity;
  }
  const along = movedTowards(advanced(velocity, normal, closing), zero, (friction * closing) / 2);
  return advanced(along, normal, bounciness * closing);
}
