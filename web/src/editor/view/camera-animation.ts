import { lerp } from "../../core/math/vec";
import type { Camera, Viewpoint } from "./camera";

/** A cursor or a followed camera closes all but a third of its way in this many seconds. */
export const glideTime = 0.06;

/** In milliseconds. */
const flightTime = 450;

/** Flies the camera to a target and a distance. Whatever else moves it meanwhile ends the flight. */
export function glideTo(camera: Camera, to: Pick<Viewpoint, "target" | "distance">): void {
  const isStill = typeof matchMedia === "undefined" || matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (isStill) {
    camera.set(to);
    return;
  }

  const from = camera.viewpoint;
  const start = performance.now();
  const advance = (): void => {
    const share = Math.min((performance.now() - start) / flightTime, 1);
    const eased = share * share * (3 - 2 * share);
    const distance = from.distance * (to.distance / from.distance) ** eased;
    camera.set({ target: lerp(from.target, to.target, eased), distance });

    const reached = camera.viewpoint;
    if (share < 1) {
      requestAnimationFrame(() => camera.viewpoint === reached && advance());
    }
  };
  advance();
}
