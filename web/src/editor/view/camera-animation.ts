import { lerp } from "../../core/math/vec";
import type { Camera, Viewpoint } from "./camera";

/** The time constant, in seconds, with which a cursor or a followed camera eases towards its target. */
export const smoothingTime = 0.06;

/** In milliseconds. */
const flightTime = 450;

/** Flies the camera to a target and a distance. Whatever else moves it meanwhile ends the flight. */
export function animateCameraTo(camera: Camera, to: Pick<Viewpoint, "target" | "distance">): void {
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
