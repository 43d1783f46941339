import type { BakedTrack } from "../../core/ride/track";
import type { Shape } from "../physics/shapes";
import type { LiveWagon } from "./live-wagon";

/** Something solid, and what it means to touch it. */
export interface Obstacle {
  readonly shape: Shape;
  /** The wagon that it moves with. */
  readonly wagon?: LiveWagon | undefined;
  /** The grind rail that it is a piece of. */
  readonly rail?: BakedTrack | undefined;
  /** The id of the crate that it is. */
  readonly crate?: string;
}
